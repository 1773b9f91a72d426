backend: {url: "doris://root@doris:9030"}
listen: {http: "0.0.0.0:8123", native: "0.0.0.0:9000"}
users:
  default: {password_sha256: 097eb59fdb87f962bf36ccd39bd570c83d54a380d152b58f7ddb128c7047581c}
log: {queries: true}

"""python -m standin starrocks|doris MYSQL_PORT HTTP_PORT: serves on loopback, and prints each statement as JSON."""

import asyncio
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import duckdb
from mysql_mimic import ColumnType, MysqlServer, ResultColumn, ResultSet, Session
from mysql_mimic.errors import MysqlError

from .chunks import read_chunks
from .database import Database
from .syntax import Parser, SqlError

engine, mysql_port, http_port = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
database = Database(engine, duckdb.connect(config={"threads": 1, "max_expression_depth": 100000}))
labels = set()  # of the loads that have been stored


class Statements(Session):
    async def handle_query(self, sql, attrs):
        print(json.dumps(sql), flush=True)
        try:
            rows, count = await asyncio.to_thread(database.execute, sql)
        except (SqlError, duckdb.Error) as failure:
            message = (
                str(failure).split("\n")[0][:400].replace("More than one row", "Expected LE 1 to be returned: more")
            )
            raise MysqlError(message, 1064 if engine == "starrocks" else 1105) from failure
        column = ResultColumn("c", ColumnType.BLOB, text_encoder=lambda _, cell: cell)
        return ResultSet(rows, [column] * count)


class StreamLoad(BaseHTTPRequestHandler):
    """As a front end, it redirects before it asks for the rows. As a back end, it stores them."""

    protocol_version = "HTTP/1.1"

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle_expect_100(self):
        if self.path.endswith("?back-end"):
            return super().handle_expect_100()
        self.reply(307, Location=f"http://root:@127.0.0.1:{http_port}{self.path}?back-end")
        return False

    def do_PUT(self):
        body = read_chunks(self.rfile)
        parser = Parser(self.headers["columns"], engine)
        keys = [path[len("$.") :] for path in json.loads(self.headers["jsonpaths"])]
        try:
            if self.headers["label"] in labels:
                answer = {"Status": "Label Already Exists", "ExistingJobStatus": "FINISHED"}
            else:
                database.load(tuple(map(unquote, self.path.split("/")[2:4])), parser.several(parser.name), keys, body)
                labels.update(self.headers.get_all("label", []))
                answer = {"Status": "Success"}
        except (SqlError, duckdb.Error) as failure:
            answer = {"Status": "Fail", "Message": str(failure)}
        self.reply(200, json.dumps(answer).encode())

    def log_message(self, *_):
        pass


async def serve():
    server = MysqlServer(session_factory=Statements)
    await server.start_server(host="127.0.0.1", port=mysql_port)
    print("ready", flush=True)
    await server.serve_forever()


sys.setrecursionlimit(20000)
threading.stack_size(256 << 20)
threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", http_port), StreamLoad).serve_forever, daemon=True).start()
asyncio.run(serve())

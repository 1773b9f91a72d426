"""A front end that says what a test tells it to, over MySQL's protocol and Stream Load's HTTP, on loopback."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mysql_mimic import (
    ColumnType,
    IdentityProvider,
    MysqlServer,
    NativePasswordAuthPlugin,
    ResultColumn,
    ResultSet,
    Session,
    User,
)
from mysql_mimic.errors import MysqlError
from servers import free_port
from standin.chunks import read_chunks

HANG_UP = object()


class Scripted:
    """`columns` are the types of table `d`.`t`. A SELECT from it gets `answer`: rows of bytes, or an error's
    number and message. Each Stream Load gets the next of `load_replies`: JSON, or HANG_UP."""

    def __init__(self, engine, version, **columns):
        self.version, self.columns, self.port, self.http_port = version, columns, free_port(), free_port()
        self.url = f"{engine}://loader:p%40ss@127.0.0.1:{self.port}?http_port={self.http_port}"
        self.answer, self.statements, self.load_replies, self.requests = [], [], [], []

    def rows_for(self, sql):
        self.statements.append(sql)
        if "version" in sql:
            return [[self.version]]
        if sql.startswith("SELECT 'probe'"):
            return [["probe", "0", "0"]]
        if sql.startswith("SELECT 'schema'"):
            return [["schema", "d"]]
        if sql.startswith("SELECT 'column'"):
            return [["column", "d", "t", name, type, "0", "0", "0", "0", ""] for name, type in self.columns.items()]
        if sql.startswith("SELECT") and isinstance(self.answer, tuple):
            raise MysqlError(self.answer[1], self.answer[0])
        return self.answer if sql.startswith("SELECT") else []

    def session(self):
        script = self

        class Replies(Session):
            async def handle_query(self, sql, attrs):
                rows = script.rows_for(sql)
                column = ResultColumn("c", ColumnType.STRING, text_encoder=lambda _, cell: cell.encode())
                return ResultSet(rows, [column] * len(rows[0]) if rows else [])

        return Replies()

    def load_handler(self):
        script = self

        class Load(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def handle_expect_100(self):
                if self.path.startswith("/back-end"):
                    return super().handle_expect_100()
                script.requests.append((self.path, self.headers, None))
                self.send_response(307)
                self.send_header("Location", f"http://loader:@127.0.0.1:{script.http_port}/back-end{self.path}")
                self.send_header("Content-Length", "0")
                self.end_headers()
                return False

            def do_PUT(self):
                script.requests.append((self.path, self.headers, read_chunks(self.rfile)))
                reply = script.load_replies.pop(0)
                self.close_connection = True
                if reply is not HANG_UP:
                    self.send_response(200)
                    self.end_headers()
                    self.wfile.write(json.dumps(reply).encode())

            def log_message(self, *_):
                pass

        return Load

    def __enter__(self):
        self.loop, self.mysql = asyncio.new_event_loop(), MysqlServer(self.session, identity_provider=Anyone())
        self.loop.run_until_complete(self.mysql.start_server(host="127.0.0.1", port=self.port))
        self.http = ThreadingHTTPServer(("127.0.0.1", self.http_port), self.load_handler())
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        threading.Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.http.shutdown()
        self.http.server_close()
        self.loop.call_soon_threadsafe(self.mysql.close)


class Anyone(IdentityProvider):
    async def get_user(self, username):
        return User(username, NativePasswordAuthPlugin.create_auth_string("p@ss"), NativePasswordAuthPlugin.name)

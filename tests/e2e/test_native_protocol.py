"""Packets that no driver would send. Each gets a quick error, stores nothing and leaves the daemon serving."""

import socket
import struct

import pytest
from clickhouse_cityhash.cityhash import CityHash128

EXCEPTION = 2


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def string(text):
    return varint(len(text)) + text.encode()


def hello(password=""):
    return b"\0" + string("test") + b"\1\1" + varint(54460) + string("") + string("default") + string(password) + b"\0"


def query(statement, compressed=False, settings=b""):
    return b"\1\0\0" + settings + b"\0\0\2" + bytes([compressed]) + string(statement) + b"\0"


def block(rows=0, type_=None, values=b""):
    column = string("n") + string(type_) + b"\0" + values if type_ else b""
    return b"\0" + bytes([bool(type_)]) + varint(rows) + column


def frame(contents, claimed=None):
    checked = struct.pack("<BII", 2, 9 + len(contents), claimed or len(contents)) + contents
    checksum = CityHash128(checked)
    return struct.pack("<QQ", checksum >> 64, checksum % 2**64) + checked


def data(contents):
    return b"\2\0" + contents


def exchange(server, sent):
    with socket.create_connection(("127.0.0.1", server.native_port), timeout=30) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read()


def error_code(reply):
    at = reply.find(string("DB::Exception"))
    return struct.unpack("<i", reply[at - 4 : at])[0] if at > 0 and reply[at - 5] == EXCEPTION else 0


GOOD = block(1, "UInt8", b"\7")
TAILS = {
    "whole": (False, data(block()), 0),
    "whole frames": (True, data(frame(GOOD[:5]) + frame(GOOD[5:])) + data(frame(block())), 0),
    "cut": (False, data(GOOD)[:-1], None),
    "a length that lies": (False, data(block(2**40, "UInt8")), 128),
    "a string that lies": (False, data(block(1, "String", varint(2**50))), 128),
    "offsets that go down": (False, data(block(2, "Array(UInt8)", struct.pack("<QQ", 2, 1))), 117),
    "a key outside": (False, data(block(1, "LowCardinality(UInt8)", struct.pack("<3QBQB", 1, 0x600, 1, 0, 1, 9))), 117),
    "a deep type": (False, data(block(1, "Array(" * 5000 + "UInt8" + ")" * 5000)), 306),
    "a bad checksum": (True, data(frame(GOOD)[:-1] + b"\0"), 40),
    "a frame that inflates": (True, data(frame(GOOD, claimed=2**31)), 39),
    "an unknown packet": (False, b"\x63", 101),
    "a cancel": (False, b"\3", 735),
}


@pytest.mark.parametrize("name", TAILS)
def test_an_insert_is_stored_only_if_all_of_it_is_sound(chshift, database, name):
    compressed, tail, code = TAILS[name]
    wrap = frame if compressed else bytes
    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = MergeTree ORDER BY n")
    start = hello() + query(f"INSERT INTO {database}.t VALUES", compressed) + data(wrap(block())) + data(wrap(GOOD))
    assert error_code(exchange(chshift, start + tail)) == (code or 0)
    assert (chshift.sql(f"SELECT count() FROM {database}.t") != "0\n") == (code == 0)


def test_nothing_is_served_without_a_login(chshift):
    assert error_code(exchange(chshift, hello("wrong") + query("SELECT 1") + data(block()))) == 516
    assert error_code(exchange(chshift, query("SELECT 1") + data(block()))) == 101
    assert error_code(exchange(chshift, b"\0" + varint(2**30) + bytes(100_000))) == 131
    assert b"HTTP port" in exchange(chshift, b"GET / HTTP/1.1\r\n\r\n")


def test_an_unknown_setting_fails_only_if_it_is_important(chshift, database):
    for flags, code in ((b"\0", 0), (b"\1", 115)):
        statement = query(
            f"DROP TABLE IF EXISTS {database}.t", settings=string("from_the_future") + flags + string("1")
        )
        assert error_code(exchange(chshift, hello() + statement + data(block()))) == code

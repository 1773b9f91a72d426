def read_chunks(stream):
    """An HTTP body in the chunked coding."""
    body = bytearray()
    while size := int(stream.readline(), 16):
        body += stream.read(size + 2)[:-2]
    stream.readline()
    return bytes(body)

"""An S3 server on loopback, with one empty bucket."""

import contextlib
import uuid

import httpx
from moto.server import ThreadedMotoServer


def bucket_variables(port, bucket="images"):
    return {
        "READPATHS_S3_BUCKET": bucket,
        "READPATHS_S3_ENDPOINT": f"http://127.0.0.1:{port}",
        "READPATHS_S3_ACCESS_KEY": "access",
        "READPATHS_S3_SECRET_KEY": "hunter2",
        "READPATHS_S3_PREFIX": "/site/images/",
        "AWS_EC2_METADATA_DISABLED": "true",
        "no_proxy": "127.0.0.1",
    }


@contextlib.contextmanager
def running_bucket():
    """Gives the variables that point a site at it."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        port, bucket = server.get_host_and_port()[1], uuid.uuid4().hex
        httpx.put(f"http://127.0.0.1:{port}/{bucket}", trust_env=False).raise_for_status()
        yield bucket_variables(port, bucket)
    finally:
        server.stop()
        # stop() leaves the socket open.
        server._server.server_close()

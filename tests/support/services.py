"""Real Postgres, Redis and SeaweedFS servers on free loopback ports, each with a password."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

HOST = "127.0.0.1"
BUCKET = "lake"
POSTGRES_PASSWORD = "pg@secret/4417"
REDIS_PASSWORD = "redis-secret-9052"
S3_KEY_ID = "DUMMYKEYID7731"
S3_SECRET = "s3-secret-6628"
SECRETS = (POSTGRES_PASSWORD, quote(POSTGRES_PASSWORD, safe=""), REDIS_PASSWORD, S3_KEY_ID, S3_SECRET)


def wait_until(condition, what, seconds=600):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


def wait_for_port(port, process):
    def is_listening():
        assert process.poll() is None, "it ended"
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    wait_until(is_listening, f"port {port}")


def postgres_url(port, password=POSTGRES_PASSWORD):
    return f"postgresql://qacgen:{quote(password, safe='')}@{HOST}:{port}/postgres"


class Services:
    def __init__(self, program):
        # Debian keeps the server's programs off the path.
        initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="initdb")
        self._initdb, self._redis, self._weed = map(program, (str(initdb), "redis-server", "weed"))
        self.postgres_port, self.redis_port, self.s3_port, *self._other_ports = _free_ports(10)
        self._running = ExitStack()

    def __enter__(self):
        with ExitStack() as running:
            self._running = running
            # Not under pytest's folder, which Postgres's own user could not enter.
            self._folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="qacgen-services-")))
            self._folder.chmod(0o755)
            servers = {self._start_s3(): self._make_bucket, self._start_redis(): self._ping_redis}
            servers[self._start_postgres()] = lambda: self.sql("SELECT 1")
            for server, probe in servers.items():
                self._wait_for(server, probe)
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def new_lake(self, monkeypatch):
        """The URL of an empty lake. The environment then names these servers, and no others."""
        for name in [name for name in os.environ if name.startswith(("AWS_", "PG"))]:
            monkeypatch.delenv(name)
        for name, value in self._new_environment().items():
            monkeypatch.setenv(name, value)
        return f"s3://{BUCKET}/{uuid.uuid4().hex}"

    def _new_environment(self):
        return {
            "QACGEN_POSTGRES_URL": postgres_url(self.postgres_port),
            "QACGEN_REDIS_URL": f"redis://:{REDIS_PASSWORD}@{HOST}:{self.redis_port}/0",
            "AWS_ENDPOINT_URL": f"http://{HOST}:{self.s3_port}",
            "AWS_ACCESS_KEY_ID": S3_KEY_ID,
            "AWS_SECRET_ACCESS_KEY": S3_SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        }

    def sql(self, query):
        import psycopg2

        connection = psycopg2.connect(postgres_url(self.postgres_port))
        connection.autocommit = True
        try:
            connection.cursor().execute(query)
        finally:
            connection.close()

    def dump(self, url):
        return subprocess.run([self._postgres_program("pg_dump"), url], capture_output=True, check=True).stdout

    def s3(self):
        """A client that shares no code with the lake's."""
        from pyarrow.fs import S3FileSystem

        return S3FileSystem(
            access_key=S3_KEY_ID,
            secret_key=S3_SECRET,
            region="us-east-1",
            endpoint_override=f"http://{HOST}:{self.s3_port}",
            allow_bucket_creation=True,
        )

    def _start_postgres(self):
        folder = self._folder / "postgres"
        folder.mkdir()
        (folder / "password").write_text(POSTGRES_PASSWORD)
        # Postgres refuses to run as root.
        account = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}
        for path in (folder, folder / "password") if account else ():
            shutil.chown(path, "nobody")
        # md5, since Dagster connects anew for every event and SCRAM is slow by design.
        options = ["-U", "qacgen", "-A", "md5", "--pwfile", folder / "password", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([self._initdb, *options, folder / "data"], check=True, capture_output=True, **account)
        command = [self._postgres_program("postgres"), "-D", folder / "data", "-F", "-k", ""]
        return self._start([*command, "-h", HOST, "-p", self.postgres_port], signal.SIGQUIT, **account)

    def _start_redis(self):
        options = ["--bind", HOST, "--port", self.redis_port, "--requirepass", REDIS_PASSWORD, "--save", ""]
        return self._start([self._redis, *options], signal.SIGKILL, cwd=self._folder)

    def _start_s3(self):
        folder = self._folder / "s3"
        folder.mkdir()
        keys = [{"accessKey": S3_KEY_ID, "secretKey": S3_SECRET}]
        identity = {"name": "test", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        names = ["s3.port.grpc", *(f"{p}.port{grpc}" for p in ("master", "volume", "filer") for grpc in ("", ".grpc"))]
        options = {
            "ip": HOST,
            "ip.bind": HOST,
            "dir": folder,
            "master.telemetry": "false",
            "master.peers": "none",
            "master.volumeSizeLimitMB": 64,
            "volume.max": 32,
            "volume.minFreeSpace": "10MiB",
            "filer.localSocket": folder / "filer.sock",
            "s3": "true",
            "s3.config": folder / "s3.json",
            "s3.localSocket": folder / "s3.sock",
            "s3.port": self.s3_port,
            "s3.port.iceberg": 0,
            **dict(zip(names, self._other_ports, strict=True)),
        }
        command = [self._weed, "server", *(f"-{name}={value}" for name, value in options.items())]
        return self._start(command, signal.SIGKILL, cwd=folder)

    def _start(self, command, stop, **options):
        with self._log(command[0]).open("w") as log:
            server = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        self._running.callback(server.wait)
        self._running.callback(server.send_signal, stop)
        return server

    def _wait_for(self, server, probe):
        def answers():
            assert server.poll() is None, self._log(server.args[0]).read_text()[-2000:]
            try:
                probe()
            except Exception:
                return False
            return True

        wait_until(answers, server.args[0])

    def _make_bucket(self):
        socket.create_connection((HOST, self.s3_port)).close()
        self.s3().create_dir(BUCKET)
        with self.s3().open_output_stream(f"{BUCKET}/ready") as file:
            file.write(b"ready")

    def _ping_redis(self):
        socket.create_connection((HOST, self.redis_port)).close()

    def _postgres_program(self, name):
        return Path(self._initdb).resolve().with_name(name)

    def _log(self, program):
        return self._folder / f"{Path(program).name}.log"


@contextmanager
def dead_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind((HOST, 0))
        yield reserved.getsockname()[1]


def _free_ports(count):
    with ExitStack() as reserved:
        return [reserved.enter_context(dead_port()) for _ in range(count)]

"""A Harbor environment without a container: a scratch folder stands in for its file system. It isolates nothing."""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities

ITS_PATHS = re.compile(r"(?<![\w./-])/(?=(?:app|tests|logs|solution)\b)")


class LocalEnvironment(BaseEnvironment):
    capabilities = EnvironmentCapabilities(disable_internet=True)

    @staticmethod
    def type():
        return "local"

    def _validate_definition(self):
        assert "COPY app/ /app/" in (self.environment_dir / "Dockerfile").read_text()

    def moved(self, text):
        return ITS_PATHS.sub(f"{self.top}/", str(text))

    async def start(self, force_build):
        self.top = Path(tempfile.mkdtemp(prefix="harbor-local-"))
        shutil.copytree(self.environment_dir / "app", self.top / "app")
        for name in ("agent", "verifier", "artifacts"):
            (self.top / "logs" / name).mkdir(parents=True)

    async def stop(self, delete):
        shutil.rmtree(self.top, ignore_errors=True)

    async def upload_file(self, source_path, target_path):
        shutil.copy(source_path, self.moved(target_path))

    async def upload_dir(self, source_dir, target_dir):
        target = shutil.copytree(source_dir, Path(self.moved(target_dir)), dirs_exist_ok=True)
        for script in target.glob("*.sh"):
            script.write_text(self.moved(script.read_text()))

    async def download_file(self, source_path, target_path):
        shutil.copy(self.moved(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self.moved(source_dir), target_dir, dirs_exist_ok=True)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        pipe = asyncio.subprocess.PIPE
        running = await asyncio.create_subprocess_exec(
            "bash",
            "-c",
            self.moved(command),
            cwd=self.top / "app",
            env={**os.environ, **(env or {})},
            stdout=pipe,
            stderr=pipe,
        )
        out, err = await running.communicate()
        return ExecResult(stdout=out.decode(), stderr=err.decode(), return_code=running.returncode)

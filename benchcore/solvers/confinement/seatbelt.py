"""Confinement on a Mac, through the system's `sandbox-exec`."""

from __future__ import annotations

from benchcore.solvers.confinement.places import Places

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
_NO_OTHER_PROCESS = ("(deny process-info* (target others))", '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))')


def command_prefix(places: Places) -> list[str]:
    """Paths go in as parameters, so that no name can be read as a rule."""
    # Rules go by path, so a parent that could be renamed would take a hidden folder out of their reach.
    parents = {parent for path in places.hidden for parent in path.parents}
    denials = [
        *(("file-read* file-write* (subpath", path) for path in sorted(places.hidden)),
        *(("file-write* (subpath", path) for path in sorted(places.read_only)),
        *(("file-write-unlink (literal", path) for path in sorted(parents)),
    ]
    rules = [f'(deny {what} (param "P{number}")))' for number, (what, _) in enumerate(denials)]
    parameters = [word for number, (_, path) in enumerate(denials) for word in ("-D", f"P{number}={path}")]
    return [SANDBOX_EXEC, *parameters, "-p", "\n".join(["(version 1)", "(allow default)", *_NO_OTHER_PROCESS, *rules])]

"""A student's process and its forks, of which only one runs at a time."""

import os
import signal
from contextlib import suppress

import psutil

from tarea.sandbox import limits
from tarea.sandbox.guards.forks import ForkGate
from tarea.sandbox.scratch import FolderState, ScratchFolder


class ProcessGroup:
    """The processes of one run. They share a folder, where each finds its own files on waking."""

    def __init__(
        self, folder: ScratchFolder, first: int, gate: ForkGate | None, memory_mb: int
    ) -> None:
        self.folder, self.gate, self.first = folder, gate, psutil.Process(first)
        self.memory_mb, self._memory = memory_mb, memory_mb * limits.MEGABYTE
        self.usage = limits.Usage()
        # The memory inherited from the warm parent does not count against the limit.
        self.inherited = self.first.memory_info().rss
        self.most_memory = self.inherited + self._memory + 512 * limits.MEGABYTE
        # Each member's files, as they were when another was last woken.
        self._files: dict[psutil.Process, FolderState] = {self.first: {}}
        # The memory that each member had gained when it was forked, or last forked another.
        self._gained: dict[psutil.Process, int] = {}
        # The member whose files are in the folder, and whether it is stopped.
        self._latest, self._is_stopped = self.first, False

    def __contains__(self, member: psutil.Process) -> bool:
        return member in self._files

    def wake(self, member: psutil.Process) -> None:
        if member is not self._latest:
            self.stop()
            found = self.folder.restore(self._files[member])
            if self._latest in self:
                self._files[self._latest] = found
            self._latest = member
        if self._is_stopped:
            member.resume()
            self._is_stopped = False

    def stop(self) -> None:
        """Suspend the running member, since nothing enforces its limits while the judge is away."""
        if not self._is_stopped and self._latest in self:
            with suppress(psutil.Error):
                self._latest.suspend()
        self._is_stopped = True

    def has_room(self, parent: psutil.Process) -> bool:
        """Whether the members' memory and saved files leave room for another fork."""
        self._gained[parent] = max(parent.memory_info().rss - self.inherited, 0)
        # This sum counts shared pages many times, but is far quicker than measuring exactly.
        if sum(self._gained.values()) > self._memory:
            try:
                held = sum(member.memory_full_info().pss for member in self._files)
            except psutil.AccessDenied:
                return False
            if held > self.inherited + self._memory:
                return False
        return self.folder.added_bytes(self._files.values()) <= limits.DISK_BYTES

    def adopt(self, pid: int, parent: psutil.Process) -> psutil.Process:
        """Add a fork that has just been made. It is suspended until it is woken."""
        child = psutil.Process(pid)
        if child in self or os.getpgid(pid) != self.first.pid:
            raise psutil.NoSuchProcess(pid)
        child.suspend()
        self._files[child], self._gained[child] = self.folder.save(), self._gained[parent]
        return child

    def end(self, member: psutil.Process) -> None:
        """Kill a member. Killing the first one kills the whole group and removes its folder."""
        if member not in self:
            return
        del self._files[member]
        self._gained.pop(member, None)
        with suppress(psutil.Error):
            member.kill()
        if member is self.first:
            self._files.clear()
            if self.gate:
                # No process can leave its group, not even a fork that never reported to the judge.
                with suppress(ProcessLookupError):
                    os.killpg(member.pid, signal.SIGKILL)
                self.gate.close()
            self.folder.remove()

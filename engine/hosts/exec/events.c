#include "hosts/exec/events.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

// The file is opened each time, since a host may close descriptors that it does not know.
int event_send(Event event, const void *bytes) {
    const char *path = getenv(LOG_VARIABLE);
    int log = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (log < 0)
        return path ? errno : ENOENT;
    // One write, so that events of several processes do not mix.
    ssize_t written =
        writev(log, (struct iovec[]){{&event, sizeof event}, {(void *)bytes, event.size}}, 2);
    int error = written < 0 ? errno : (size_t)written < sizeof event + event.size ? ENOSPC : 0;
    close(log);
    return error;
}

/*
 * Linked into every program: it shows values, seeds rand, sends prompts out at once, and says why a crash came.
 * The program must run as it does without it. So it leaves the heap, the stack and the low descriptors as they were,
 * and keeps to functions that no exercise writes: a student may have their own open, write, fopen, fputs or time.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#else
#include <pthread.h>
#include <sys/resource.h>
#include <sys/uio.h>
#endif
#ifdef __linux__
#include <sys/syscall.h>
#endif
#ifdef __APPLE__
#include <dlfcn.h>
#endif

#define FIRST_OWN_DESCRIPTOR 100

/* Opened at the start: later the program may have left its folder. */
static int values, report;
static const char *seed;

/* Null, unless leaks.c is linked in. */
void (*goldstar_end_if_leaked)(void);

static int open_side(const char *path) {
#ifdef _WIN32
  return _open(path, _O_WRONLY | _O_CREAT | _O_APPEND | _O_BINARY, 0600);
#else
  int low = openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0644);
  int high = fcntl(low, F_DUPFD, FIRST_OWN_DESCRIPTOR);
  if (high < 0) return low;
#ifdef __linux__
  syscall(SYS_close, low);
#else
  close(low);
#endif
  return high;
#endif
}

static void write_all(int to, const char *bytes, size_t count) {
#ifdef _WIN32
  _write(to, bytes, count);
#else
  ssize_t written;
  for (; count > 0 && (written = writev(to, &(struct iovec){(void *)bytes, count}, 1)) > 0; count -= written) bytes += written;
#endif
}

int goldstar_report_descriptor(void) { return report; }

/* A line for crash.ts or leaks.ts. */
void goldstar_report(const char *format, ...) {
  char line[1000];
  va_list args;
  int length;
  va_start(args, format);
  length = vsnprintf(line, sizeof line - 1, format, args);
  va_end(args);
  if (length > (int)sizeof line - 2) length = sizeof line - 2;
  line[length] = '\n';
  write_all(report, line, length + 1);
}

#include "values.c"
#include "crashes.c"

void goldstar_end(void) { goldstar_report("end"); }

int goldstar_chosen(void) { return (int)strtoll(getenv("GOLDSTAR_PROBE"), NULL, 10); }

#ifdef __APPLE__
#define __wrap_srand srand
#define __real_srand ((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))
__attribute__((weak))
#else
void __real_srand(unsigned);
#endif
/* A seed from the clock gives way to the check's. A fixed one is the program's own choice. */
void __wrap_srand(unsigned given) {
  struct timeval now;
  gettimeofday(&now, NULL);
  __real_srand(seed && given - (unsigned)now.tv_sec + (1u << 23) < 1u << 24 ? (unsigned)strtoll(seed, NULL, 10) : given);
}

#if defined(__GLIBC__) || defined(__APPLE__)
static int waiting;

/* Says how much input has been consumed before each read, for systems that cannot see a process block. */
static ssize_t read_input(void *unused, char *buffer, size_t size) {
  static long long consumed;
  ssize_t count;
  dprintf(waiting, "%lld\n", consumed);
  count = readv(0, &(struct iovec){buffer, size}, 1);
  if (count > 0) consumed += count;
  return count;
}

#ifdef __APPLE__
static int read_some(void *unused, char *buffer, int size) { return (int)read_input(unused, buffer, size); }
#endif

static void signal_reads(void) {
  waiting = open_side("../side/waiting");
#ifdef __APPLE__
  stdin = fropen(NULL, read_some);
#else
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_input});
#endif
}
#else
static void signal_reads(void) {}
#endif

__attribute__((noinline)) static void set_up(void) {
  values = open_side("../side/values");
  report = open_side("../side/report");
  seed = getenv("GOLDSTAR_SEED");
  if (seed) __real_srand((unsigned)strtoll(seed, NULL, 10));
  if (getenv("GOLDSTAR_TALKING")) setvbuf(stdout, NULL, _IONBF, 0);
  if (getenv("GOLDSTAR_SIGNAL")) signal_reads();
  watch_for_crashes(getenv("GOLDSTAR_SANITIZED") != NULL);
  errno = 0;
}

/* Whatever needs it calls it too, since some systems run constructors in any order. */
__attribute__((constructor(101))) void goldstar_start(void) {
  /* The work is done far down the stack, so a variable that the student never set holds what it would have anyway. */
  volatile char unused[1 << 15];
  if (!report) set_up();
  (void)unused;
}

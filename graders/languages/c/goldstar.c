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

#define LARGEST_EXACT 9007199254740992ULL
#define FIRST_OWN_DESCRIPTOR 100

/* Opened at the start: later the program may have left its folder. */
static int values, report;
static const char *seed;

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

/* A line for crash.ts. */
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

static char pending[4096];
static size_t pending_count;

static void flush_values(void) {
  write_all(values, pending, pending_count);
  pending_count = 0;
}

void goldstar_raw(const char *json) {
  while (*json) {
    pending[pending_count++] = *json++;
    if (pending_count == sizeof pending) flush_values();
  }
}

static void write_value(const char *format, ...) {
  char text[80];
  va_list args;
  va_start(args, format);
  vsnprintf(text, sizeof text, format, args);
  va_end(args);
  goldstar_raw(text);
}

void goldstar_text(const char *bytes, size_t count) {
  goldstar_raw("\"");
  for (; count > 0; count--) {
    unsigned char byte = *bytes++;
    write_value(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  goldstar_raw("\"");
}

void goldstar_string(const char *value) {
  size_t count = 0;
  while (value && value[count]) count++;
  if (value) goldstar_text(value, count);
  else goldstar_raw("null");
}

void goldstar_char(char value) { goldstar_text(&value, 1); }

void goldstar_bool(int value) { goldstar_raw(value ? "true" : "false"); }

void goldstar_pointer(const void *value) { goldstar_raw(value ? "{\"$object\":\"pointer\",\"fields\":{}}" : "null"); }

static void write_integer(const char *sign, unsigned long long size) {
  write_value(size > LARGEST_EXACT ? "{\"$int\":\"%s%llu\"}" : "%s%llu", sign, size);
}

void goldstar_unsigned(unsigned long long value) { write_integer("", value); }

void goldstar_signed(long long value) {
  write_integer(value < 0 ? "-" : "", value < 0 ? -(unsigned long long)value : (unsigned long long)value);
}

/* With the fewest digits that read back as the same number, so 0.1f is 0.1. */
static void write_real(double value, int is_float) {
  char digits[40], *at;
  double size = value < 0 ? -value : value;
  int precision = is_float ? FLT_DIG : DBL_DIG;
  if (value != value || size > DBL_MAX) {
    write_value("{\"$float\":\"%s\"}", value != value ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
    return;
  }
  do {
    snprintf(digits, sizeof digits, "%.*g", precision++, value);
  } while (precision <= 17 && (is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != value);
  /* The program may have chosen a locale with a decimal comma. */
  for (at = digits; *at; at++) *at = *at == ',' ? '.' : *at;
  write_value(size >= 1e9 && (size > 1e18 || size == (long long)size) ? "{\"$float\":\"%s\"}" : "%s", digits);
}

void goldstar_float(float value) { write_real(value, 1); }

void goldstar_double(double value) { write_real(value, 0); }

void goldstar_open(const char *label) {
  goldstar_raw("{\"label\":");
  goldstar_string(label);
  goldstar_raw(",\"value\":");
}

void goldstar_close(void) {
  goldstar_raw("}\n");
  flush_values();
}

void goldstar_end(void) { goldstar_report("end"); }

int goldstar_number(const char *digits) { return (int)strtoll(digits, NULL, 10); }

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
  __real_srand(seed && given - (unsigned)now.tv_sec + (1u << 23) < 1u << 24 ? (unsigned)goldstar_number(seed) : given);
}

#ifndef _WIN32
static char *stack_top;
static size_t stack_size;

static void note_crash(int number, siginfo_t *info, void *context) {
  size_t depth = stack_top - (char *)info->si_addr;
  (void)context;
  if (number != SIGABRT && depth > stack_size / 2 && depth < 2 * stack_size) goldstar_report("stack");
  else if (errno == ENOMEM) goldstar_report("memory");
#ifdef __linux__
  syscall(SYS_kill, syscall(SYS_getpid), number);
#else
  pthread_kill(pthread_self(), number);
#endif
}

static void watch_for_crashes(void) {
  static char room[1 << 16];
  stack_t spare = {.ss_sp = room, .ss_size = sizeof room};
  struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  struct rlimit limit;
  stack_top = __builtin_frame_address(0);
  stack_size = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
  action.sa_sigaction = note_crash;
  sigaltstack(&spare, NULL);
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  sigaction(SIGABRT, &action, NULL);
}
#else
static void watch_for_crashes(void) {}
#endif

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
  if (seed) __real_srand((unsigned)goldstar_number(seed));
  if (getenv("GOLDSTAR_TALKING")) setvbuf(stdout, NULL, _IONBF, 0);
  if (getenv("GOLDSTAR_SIGNAL")) signal_reads();
  if (!getenv("GOLDSTAR_SANITIZED")) watch_for_crashes();
  errno = 0;
}

/* Whatever needs it calls it too, since some systems run constructors in any order. */
__attribute__((constructor(101))) void goldstar_start(void) {
  /* The work is done far down the stack, so a variable that the student never set holds what it would have anyway. */
  volatile char unused[1 << 15];
  if (!report) set_up();
  (void)unused;
}

/*
 * Linked into every C program: it shows values, seeds rand, sends prompts out at once, and says why a crash came.
 * It calls no open, read, write, time or raise, since a student's own function or variable may have such a name.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#ifndef _WIN32
#include <pthread.h>
#include <sys/resource.h>
#include <sys/uio.h>
#endif
#ifdef __linux__
#include <sys/syscall.h>
#endif

#define LARGEST_EXACT 9007199254740992ULL

/* Opened at the start: later the program may have left its folder, or used up its memory. */
static FILE *values;
static FILE *report;
static const char *seed;

void goldstar_raw(const char *json) { fputs(json, values); }

static void write_character(unsigned char byte) {
  fprintf(values, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
}

void goldstar_string(const char *value) {
  goldstar_raw(value ? "\"" : "null");
  if (!value) return;
  while (*value) write_character(*value++);
  goldstar_raw("\"");
}

void goldstar_char(char value) {
  goldstar_raw("\"");
  write_character(value);
  goldstar_raw("\"");
}

void goldstar_bool(int value) { goldstar_raw(value ? "true" : "false"); }

void goldstar_pointer(const void *value) { goldstar_raw(value ? "{\"$object\":\"pointer\",\"fields\":{}}" : "null"); }

static void write_integer(const char *sign, unsigned long long size) {
  fprintf(values, size > LARGEST_EXACT ? "{\"$int\":\"%s%llu\"}" : "%s%llu", sign, size);
}

void goldstar_unsigned(unsigned long long value) { write_integer("", value); }

void goldstar_signed(long long value) {
  write_integer(value < 0 ? "-" : "", value < 0 ? -(unsigned long long)value : (unsigned long long)value);
}

/* With the fewest digits that read back as the same number, so 0.1f is 0.1. */
static void write_real(double value, int is_float) {
  char digits[40];
  double size = value < 0 ? -value : value;
  int precision = is_float ? FLT_DIG : DBL_DIG;
  if (value != value || size > DBL_MAX) {
    fprintf(values, "{\"$float\":\"%s\"}", value != value ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
    return;
  }
  do {
    snprintf(digits, sizeof digits, "%.*g", precision++, value);
  } while (precision <= 17 && (is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != value);
  fprintf(values, size >= 1e9 && (size > 1e18 || size == (long long)size) ? "{\"$float\":\"%s\"}" : "%s", digits);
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
  fflush(values);
}

void goldstar_end(void) { fputs("end\n", report); }

/* Stands in for srand. A seed from the clock gives way to the check's; a fixed one is the program's own choice. */
void goldstar_srand(unsigned given) {
  struct timeval now;
  gettimeofday(&now, NULL);
  srand(seed && given - (unsigned)now.tv_sec + (1u << 23) < 1u << 24 ? (unsigned)strtoll(seed, NULL, 10) : given);
}

#ifndef _WIN32
static char *stack_top;
static size_t stack_size;

static void note_crash(int number, siginfo_t *info, void *context) {
  size_t depth = stack_top - (char *)info->si_addr;
  (void)context;
  if (number != SIGABRT && depth > stack_size / 2 && depth < 2 * stack_size) fputs("stack\n", report);
  else if (errno == ENOMEM) fputs("memory\n", report);
#ifdef __linux__
  syscall(SYS_kill, getpid(), number);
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
/* Says how much input has been consumed before each read, for systems that cannot see a process block. */
static ssize_t read_input(void *waiting, char *buffer, size_t size) {
  static long long consumed;
  ssize_t count;
  fprintf(waiting, "%lld\n", consumed);
  fflush(waiting);
  count = readv(0, &(struct iovec){buffer, size}, 1);
  if (count > 0) consumed += count;
  return count;
}

#ifdef __APPLE__
static int read_some(void *waiting, char *buffer, int size) { return (int)read_input(waiting, buffer, size); }
#endif

static void signal_reads(void) {
  FILE *waiting = fopen("../side/waiting", "ab");
#ifdef __APPLE__
  stdin = fropen(waiting, read_some);
#else
  stdin = fopencookie(waiting, "r", (cookie_io_functions_t){.read = read_input});
#endif
}
#else
static void signal_reads(void) {}
#endif

__attribute__((constructor(101))) static void start(void) {
  values = fopen("../side/values", "ab");
  report = fopen("../side/report", "ab");
  setvbuf(report, NULL, _IONBF, 0);
  seed = getenv("GOLDSTAR_SEED");
  if (seed) srand((unsigned)strtoll(seed, NULL, 10));
  if (getenv("GOLDSTAR_TALKING")) setvbuf(stdout, NULL, _IONBF, 0);
  if (getenv("GOLDSTAR_SIGNAL")) signal_reads();
  if (!getenv("GOLDSTAR_SANITIZED")) watch_for_crashes();
  errno = 0;
}

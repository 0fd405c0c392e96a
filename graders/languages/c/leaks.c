/* Linked in for `leaks: true`: as the program ends, LeakSanitizer lists the memory that nothing points to. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

extern void (*goldstar_end_if_leaked)(void);
int goldstar_report_descriptor(void);
void goldstar_report(const char *format, ...);
int __lsan_do_recoverable_leak_check(void);
void __sanitizer_set_report_fd(void *descriptor);
int __real_main(int count, char **args, char **environment);

static long process;

/* A pointer that a finished function left on the stack would pass for one in use. */
__attribute__((noinline)) static void clear_stack(void) {
  volatile char below[1 << 16];
  size_t at;
  for (at = 0; at < sizeof below; at++) below[at] = 0;
}

int __wrap_main(int count, char **args, char **environment) {
  int status = __real_main(count, args, environment);
  clear_stack();
  return status;
}

static int has_leaked(void) {
  int leaked;
  clear_stack();
  goldstar_report("counting");
  __sanitizer_set_report_fd((void *)(long)goldstar_report_descriptor());
  leaked = __lsan_do_recoverable_leak_check();
  __sanitizer_set_report_fd((void *)STDERR_FILENO);
  if (leaked) goldstar_report("\nleaked");
  return leaked;
}

static void count_leaks(void) {
  if (syscall(SYS_getpid) == process && !has_leaked()) goldstar_report("freed");
}

/* For a suite, after each test. A new process goes on with the rest. */
static void end_if_leaked(void) {
  if (has_leaked()) _Exit(0);
}

/* What is registered first runs last, so the program's own clean-up comes before the count. */
__attribute__((constructor(101))) static void watch_for_leaks(void) {
  process = syscall(SYS_getpid);
  goldstar_end_if_leaked = end_if_leaked;
  atexit(count_leaks);
}

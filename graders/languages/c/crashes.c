/* Part of goldstar.c: says why a crash came, and where. */

#ifdef __linux__
#include <elf.h>
#include <unwind.h>

#define MOST_FRAMES 40

extern char __executable_start[], __etext[];

static _Unwind_Reason_Code report_frame(struct _Unwind_Context *frame, void *count) {
  int is_exact;
  char *at = (char *)_Unwind_GetIPInfo(frame, &is_exact);
  int is_moved = ((Elf32_Ehdr *)__executable_start)->e_type == ET_DYN;
  /* Any other frame holds the address after its call. */
  if (!is_exact) at--;
  if (at > __executable_start && at < __etext) goldstar_report("frame %lx", (long)at - (is_moved ? (long)__executable_start : 0));
  return ++*(int *)count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void goldstar_report_frames(void) { _Unwind_Backtrace(report_frame, &(int){0}); }
#else
void goldstar_report_frames(void) {}
#endif

#ifndef _WIN32
static char *stack_top;
static size_t stack_size;

static void note_crash(int number, siginfo_t *info, void *context) {
  size_t depth = stack_top - (char *)info->si_addr;
  if (number != SIGABRT && depth > stack_size / 2 && depth < 2 * stack_size) goldstar_report("stack");
  else if (errno == ENOMEM) goldstar_report("memory");
  /* It is held back until this returns, or until a wrecked stack crashes the search for its frames. */
#ifdef __linux__
  syscall(SYS_kill, syscall(SYS_getpid), number);
#else
  pthread_kill(pthread_self(), number);
#endif
  goldstar_report_frames();
}

static void watch_for_crashes(int is_sanitized) {
  static char room[1 << 16];
  stack_t spare = {.ss_sp = room, .ss_size = sizeof room};
  struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  struct rlimit limit;
  stack_top = __builtin_frame_address(0);
  stack_size = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
  action.sa_sigaction = note_crash;
  sigaction(SIGABRT, &action, NULL);
  /* The sanitizer has more to say of the others. */
  if (is_sanitized) return;
  sigaltstack(&spare, NULL);
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  sigaction(SIGFPE, &action, NULL);
  sigaction(SIGILL, &action, NULL);
}
#else
static void watch_for_crashes(int is_sanitized) {}
#endif

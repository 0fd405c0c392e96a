/*
 * Read twice: before the student's code, for what a probe calls, and after it, for `show`. It includes no header and
 * every name in it is Goldstar's, so the student's names and macros mean what they do alone.
 */
#ifndef GOLDSTAR_DECLARED
#define GOLDSTAR_DECLARED

void goldstar_start(void);
int goldstar_chosen(void);
void goldstar_open(const char *);
void goldstar_raw(const char *);
void goldstar_close(void);
void goldstar_end(void);
void goldstar_bool(int);
void goldstar_char(char);
void goldstar_signed(long long);
void goldstar_unsigned(unsigned long long);
void goldstar_float(float);
void goldstar_double(double);
void goldstar_string(const char *);
void goldstar_pointer(const void *);

typedef int goldstar_int_t;
typedef float goldstar_float_t;
typedef double goldstar_double_t;
typedef long double goldstar_long_double_t;

#else

/* clang-format off */
#define GOLDSTAR_WRITER(value) _Generic((value), \
  _Bool: goldstar_bool, char: goldstar_char, \
  signed char: goldstar_signed, short: goldstar_signed, goldstar_int_t: goldstar_signed, \
  long: goldstar_signed, long long: goldstar_signed, \
  unsigned char: goldstar_unsigned, unsigned short: goldstar_unsigned, unsigned: goldstar_unsigned, \
  unsigned long: goldstar_unsigned, unsigned long long: goldstar_unsigned, \
  goldstar_float_t: goldstar_float, goldstar_double_t: goldstar_double, goldstar_long_double_t: goldstar_double, \
  char *: goldstar_string, const char *: goldstar_string, default: goldstar_pointer)
/* clang-format on */

/* The value is worked out before its line is begun, so a crash or another show cannot leave half a line. */
#define GOLDSTAR_SHOW(value, label, ...)                                                                               \
  do {                                                                                                                 \
    __auto_type goldstar_value = (value);                                                                              \
    goldstar_open(label);                                                                                              \
    GOLDSTAR_WRITER(goldstar_value)(goldstar_value);                                                                   \
    goldstar_close();                                                                                                  \
  } while (0)

#define GOLDSTAR_SHOW_ARRAY(items, count, label, ...)                                                                  \
  do {                                                                                                                 \
    __auto_type goldstar_items = (items);                                                                              \
    long long goldstar_count = (count), goldstar_at;                                                                   \
    goldstar_open(label);                                                                                              \
    goldstar_raw(goldstar_items ? "[" : "null");                                                                       \
    for (goldstar_at = 0; goldstar_items && goldstar_at < goldstar_count; goldstar_at++) {                             \
      goldstar_raw(goldstar_at ? "," : "");                                                                            \
      GOLDSTAR_WRITER(goldstar_items[goldstar_at])(goldstar_items[goldstar_at]);                                       \
    }                                                                                                                  \
    goldstar_raw(goldstar_items ? "]" : "");                                                                           \
    goldstar_close();                                                                                                  \
  } while (0)

#ifndef NULL
#define NULL ((void *)0)
#endif
#define GOLDSTAR_IN_SCOPE
#undef show
#undef show_array
#define show(...) GOLDSTAR_SHOW(__VA_ARGS__, 0, 0)
#define show_array(...) GOLDSTAR_SHOW_ARRAY(__VA_ARGS__, 0, 0)

#endif

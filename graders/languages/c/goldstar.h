/* What a probe can call. It comes after the student's code, so a function of theirs named `show` is no clash. */
#include <stddef.h>

void goldstar_open(const char *label);
void goldstar_raw(const char *json);
void goldstar_close(void);
void goldstar_end(void);
void goldstar_bool(int value);
void goldstar_char(char value);
void goldstar_signed(long long value);
void goldstar_unsigned(unsigned long long value);
void goldstar_float(float value);
void goldstar_double(double value);
void goldstar_string(const char *value);
void goldstar_pointer(const void *value);

/* clang-format off */
#define GOLDSTAR_WRITER(value) _Generic((value), \
  _Bool: goldstar_bool, char: goldstar_char, \
  signed char: goldstar_signed, short: goldstar_signed, int: goldstar_signed, \
  long: goldstar_signed, long long: goldstar_signed, \
  unsigned char: goldstar_unsigned, unsigned short: goldstar_unsigned, unsigned: goldstar_unsigned, \
  unsigned long: goldstar_unsigned, unsigned long long: goldstar_unsigned, \
  float: goldstar_float, double: goldstar_double, long double: goldstar_double, \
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

#undef show
#undef show_array
#define show(...) GOLDSTAR_SHOW(__VA_ARGS__, NULL, NULL)
#define show_array(...) GOLDSTAR_SHOW_ARRAY(__VA_ARGS__, NULL, NULL)

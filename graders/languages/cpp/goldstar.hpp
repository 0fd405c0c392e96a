// Read twice: before the student's code, for what a probe calls, and after it, for the names `show` and `attempt`.
// It includes no standard header, since beside `using namespace std` their names would clash with the student's.
// So it knows the standard types by their members.
#ifndef GOLDSTAR_DECLARED
#define GOLDSTAR_DECLARED

#if __cplusplus < 201103L
#error Probes need C++11 or later.
#endif

extern "C" {
void goldstar_start(void);
int goldstar_chosen(void);
void goldstar_open(const char *);
void goldstar_raw(const char *);
void goldstar_close(void);
void goldstar_end(void);
[[noreturn]] void goldstar_unbuilt(int);
void goldstar_bool(int);
void goldstar_char(char);
void goldstar_signed(long long);
void goldstar_unsigned(unsigned long long);
void goldstar_float(float);
void goldstar_double(double);
void goldstar_text(const char *, decltype(sizeof 0));
void goldstar_string(const char *);
void goldstar_pointer(const void *);

void *goldstar_open_stream(void);
void goldstar_write_stream(void *);
void goldstar_attempting(int);
void *goldstar_catch(void);
void goldstar_write_caught(void *);
void goldstar_forget_caught(void *);
}

namespace goldstar_probe {

// Of the overloads that fit a value, the one of the highest rank writes it.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool, class T = void> struct If {};
template <class T> struct If<true, T> { typedef T type; };
template <class T> struct IsEnum { static const bool value = __is_enum(T); };
template <class T> struct Stream;

// Lets `get<0>(tuple)` be parsed. The standard one is found through its argument.
template <class> void get(Rank<0>, Rank<0>);

template <class T> void write(const T &value);

#define GOLDSTAR_WRITES(Type, writer) inline void write(Type value) { writer(value); }
GOLDSTAR_WRITES(bool, goldstar_bool)
GOLDSTAR_WRITES(char, goldstar_char)
GOLDSTAR_WRITES(signed char, goldstar_signed)
GOLDSTAR_WRITES(short, goldstar_signed)
GOLDSTAR_WRITES(int, goldstar_signed)
GOLDSTAR_WRITES(long, goldstar_signed)
GOLDSTAR_WRITES(long long, goldstar_signed)
GOLDSTAR_WRITES(unsigned char, goldstar_unsigned)
GOLDSTAR_WRITES(unsigned short, goldstar_unsigned)
GOLDSTAR_WRITES(unsigned, goldstar_unsigned)
GOLDSTAR_WRITES(unsigned long, goldstar_unsigned)
GOLDSTAR_WRITES(unsigned long long, goldstar_unsigned)
GOLDSTAR_WRITES(float, goldstar_float)
GOLDSTAR_WRITES(double, goldstar_double)
GOLDSTAR_WRITES(long double, goldstar_double)
GOLDSTAR_WRITES(const char *, goldstar_string)
GOLDSTAR_WRITES(char *, goldstar_string)
GOLDSTAR_WRITES(decltype(nullptr), goldstar_pointer)

// What `attempt` gives: the block's result, or what it threw. Neither is copied, since copying is the student's code.
template <class T> struct Attempted {
  T *result;
  void *caught;
  Attempted() : result(nullptr), caught(nullptr) {}
  Attempted(Attempted &&other) : result(other.result), caught(other.caught) { other.result = nullptr, other.caught = nullptr; }
  ~Attempted() {
    delete result;
    goldstar_forget_caught(caught);
  }
};

template <class T> void write_items(const T &items, const char *opening, const char *closing) {
  const char *between = "";
  goldstar_raw(opening);
  for (const auto &item : items) {
    goldstar_raw(between);
    goldstar_probe::write(item);
    between = ",";
  }
  goldstar_raw(closing);
}

template <int At, int Count> struct Members {
  template <class T> static void of_tuple(const T &tuple) {
    goldstar_raw(At ? "," : "");
    goldstar_probe::write(get<At>(tuple));
    Members<At + 1, Count>::of_tuple(tuple);
  }
  template <class T> static void of_variant(const T &variant) {
    if (variant.index() == At) goldstar_probe::write(get<At>(variant));
    else Members<At + 1, Count>::of_variant(variant);
  }
};
template <int Count> struct Members<Count, Count> {
  template <class T> static void of_tuple(const T &) {}
  template <class T> static void of_variant(const T &) { goldstar_raw("null"); }
};

template <class T> auto next_of(T &stack) -> decltype(stack.top()) { return stack.top(); }
template <class T> auto next_of(T &queue) -> decltype(queue.front()) { return queue.front(); }

template <class T> void write_as(const Attempted<T> &value, Rank<12>) {
  if (value.caught) goldstar_write_caught(value.caught);
  else goldstar_probe::write(*value.result);
}
template <class T, decltype(sizeof 0) N> void write_as(const T (&items)[N], Rank<12>) { write_items(items, "[", "]"); }
template <class T> void write_as(T *const &pointer, Rank<11>) { goldstar_pointer((const void *)pointer); }
template <class T> typename If<IsEnum<T>::value>::type write_as(const T &value, Rank<11>) { goldstar_signed((long long)value); }
template <class T, class = typename T::traits_type> auto write_as(const T &text, Rank<10>) -> decltype(goldstar_text(text.data(), 0)) {
  goldstar_text(text.data(), text.size());
}
// A student's own container has no max_size, so it is shown by its operator<< whether or not it has iterators.
template <class T, class = typename T::mapped_type> auto write_as(const T &map, Rank<9>) -> decltype(void(map.max_size())) {
  write_items(map, "{\"$map\":[", "]}");
}
template <class T, class = typename T::key_type> auto write_as(const T &set, Rank<8>) -> decltype(void(set.max_size())) {
  write_items(set, "{\"$set\":[", "]}");
}
template <class T> auto write_as(const T &items, Rank<7>) -> decltype(void(items.max_size()), void(items.cbegin())) {
  write_items(items, "[", "]");
}
template <class T, class = typename T::container_type> void write_as(const T &adapter, Rank<6>) {
  goldstar_raw("[");
  for (T rest = adapter; !rest.empty(); rest.pop()) {
    goldstar_probe::write(goldstar_probe::next_of(rest));
    goldstar_raw(rest.size() > 1 ? "," : "");
  }
  goldstar_raw("]");
}
template <template <class...> class T, class... Types>
auto write_as(const T<Types...> &variant, Rank<5>) -> decltype(void(variant.valueless_by_exception())) {
  Members<0, sizeof...(Types)>::of_variant(variant);
}
template <template <class...> class T, class... Types>
auto write_as(const T<Types...> &tuple, Rank<4>) -> decltype(void(get<0>(tuple))) {
  goldstar_raw("[");
  Members<0, sizeof...(Types)>::of_tuple(tuple);
  goldstar_raw("]");
}
template <class T, class = typename T::value_type> auto write_as(const T &optional, Rank<3>) -> decltype(void(optional.has_value()), void(*optional)) {
  if (optional.has_value()) goldstar_probe::write(*optional);
  else goldstar_raw("null");
}
template <class T, class = typename T::element_type> auto write_as(const T &owner, Rank<2>) -> decltype(goldstar_pointer(owner.get())) {
  goldstar_pointer(owner.get());
}
// An item of a vector<bool>.
template <class T> auto write_as(const T &bit, Rank<1>) -> decltype(void(const_cast<T &>(bit).flip()), goldstar_bool(bool(bit))) {
  goldstar_bool(bool(bit));
}
// Beginners often leave the const out of their operator<<.
template <class T> void write_as(const T &value, Rank<0>) {
  void *stream = goldstar_open_stream();
  *static_cast<typename Stream<T>::goldstar_type *>(stream) << const_cast<T &>(value);
  goldstar_write_stream(stream);
}

template <class T> void write(const T &value) { goldstar_probe::write_as(value, Rank<12>()); }

struct Show {
  template <class T> void operator()(const T &value, const char *label = nullptr) const {
    goldstar_open(label);
    goldstar_probe::write(value);
    goldstar_close();
  }
  template <class T, class Label> auto operator()(const T &value, const Label &label) const -> decltype(void(label.c_str())) {
    (*this)(value, label.c_str());
  }
};

template <class T> struct Result {
  typedef T type;
  template <class Block> static T *of(Block &block) { return new T(block()); }
};
template <class T> struct Result<const T> : Result<T> {};
template <class T> struct Result<T &> : Result<T> {};
template <> struct Result<void> {
  typedef decltype(nullptr) type;
  template <class Block> static type *of(Block &block) { return block(), new type(); }
};

struct Attempt {
  template <class Block> auto operator()(Block block) const -> Attempted<typename Result<decltype(block())>::type> {
    Attempted<typename Result<decltype(block())>::type> attempted;
    goldstar_attempting(1);
    try {
      attempted.result = Result<decltype(block())>::of(block);
    } catch (...) {
      attempted.caught = goldstar_catch();
    }
    goldstar_attempting(-1);
    return attempted;
  }
};

} // namespace goldstar_probe

#else

template <class goldstar_any> struct goldstar_probe::Stream { typedef ::std::ostream goldstar_type; };

// As local objects they hide the student's own `show`, and leave a member of that name alone.
#undef show
#undef attempt
#define GOLDSTAR_IN_SCOPE                                                                                              \
  __attribute__((unused)) static const ::goldstar_probe::Show show = {};                                               \
  __attribute__((unused)) static const ::goldstar_probe::Attempt attempt = {};

#endif

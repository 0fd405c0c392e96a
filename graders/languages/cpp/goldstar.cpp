// Linked into every C++ program, beside C's goldstar.c: it shows exceptions and what operator<< prints, and makes
// cin and cout fit for a dialogue.
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <sstream>
#include <string>
#include <typeinfo>

#include "goldstar.hpp"

extern "C" void goldstar_report(const char *format, ...);
extern "C" void goldstar_report_frames(void);

namespace {

// How the C++ ABI of GCC and Clang lists a class's parents. Not every standard library declares these.
struct TypeInfo {
  const void *table;
  const char *name;
};
struct WithOneParent : TypeInfo {
  const std::type_info *parent;
};
struct WithParents : TypeInfo {
  unsigned flags, count;
  struct {
    const std::type_info *type;
    long flags;
  } parents[1];
};

// With no namespace and no template arguments, as in every language.
std::string simple_name(const std::type_info &type) {
  const char *mangled = type.name() + (*type.name() == '*');
  char *demangled = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  std::string name;
  int depth = 0;
  for (const char *at = demangled ? demangled : mangled; *at; at++) {
    if (*at == '<' || *at == '[') depth++;
    else if (*at == '>' || *at == ']') depth--;
    else if (depth == 0 && *at == ':') name.clear();
    else if (depth == 0) name += *at;
  }
  std::free(demangled);
  return name == "basic_string" ? "string" : name == "char const*" ? "const char*" : name;
}

void write_parents(const std::type_info &type, const char *&between);

void write_parent(const std::type_info &parent, const char *&between) {
  goldstar_raw(between);
  goldstar_string(simple_name(parent).c_str());
  between = ",";
  write_parents(parent, between);
}

void write_parents(const std::type_info &type, const char *&between) {
  std::string kind = typeid(type).name();
  if (kind.find("__si_class_type_info") != kind.npos) {
    write_parent(*reinterpret_cast<const WithOneParent &>(type).parent, between);
  } else if (kind.find("__vmi_class_type_info") != kind.npos) {
    const WithParents &many = reinterpret_cast<const WithParents &>(type);
    for (unsigned at = 0; at < many.count; at++) write_parent(*(many.parents + at)->type, between);
  }
}

struct Caught {
  const std::type_info *type;
  std::string message;
};

// Only while an exception is being handled.
Caught current() {
  Caught caught = {abi::__cxa_current_exception_type(), ""};
  try {
    throw;
  } catch (const std::exception &error) {
    caught.message = error.what() ? error.what() : "";
  } catch (const char *text) {
    caught.message = text ? text : "";
  } catch (const std::string &text) {
    caught.message = text;
  } catch (...) {
  }
  return caught;
}

int attempts;
std::terminate_handler usual_handler;

// Nothing is unwound for an exception that nobody catches, so the frames still show where it was thrown.
void end_probe() {
  // Inside `attempt`, only one that left a noexcept function gets here, and that is a crash.
  if (attempts > 0 || !abi::__cxa_current_exception_type()) usual_handler();
  goldstar_report_frames();
  Caught caught = current();
  goldstar_open(nullptr);
  goldstar_write_caught(&caught);
  goldstar_close();
  goldstar_report("thrown %s\t%s", simple_name(*caught.type).c_str(), caught.message.substr(0, caught.message.find('\n')).c_str());
  std::cout.flush();
  std::fflush(stdout);
  std::_Exit(1);
}

// cin keeps the stdin that it started with, and goldstar.c may since have put another in its place.
class Input : public std::streambuf {
  int_type underflow() override { return std::ungetc(last = std::getc(stdin), stdin); }
  int_type uflow() override { return last = std::getc(stdin); }
  int_type pbackfail(int_type given) override { return std::ungetc(given == EOF ? last : given, stdin); }
  int last = EOF;
};

__attribute__((noinline)) void set_up() {
  static std::ios_base::Init streams;
  goldstar_start();
  if (std::getenv("GOLDSTAR_PROBE")) usual_handler = std::set_terminate(end_probe);
  if (std::getenv("GOLDSTAR_TALKING")) std::cout << std::unitbuf;
  if (std::getenv("GOLDSTAR_SIGNAL")) std::cin.rdbuf(new Input);
}

__attribute__((constructor(101))) void start() {
  // As in goldstar.c, the top of the stack is left as it was.
  volatile char unused[1 << 15];
  set_up();
  (void)unused;
}

} // namespace

void *goldstar_open_stream() { return static_cast<std::ostream *>(new std::ostringstream); }

void goldstar_write_stream(void *stream) {
  std::ostringstream *printed = static_cast<std::ostringstream *>(static_cast<std::ostream *>(stream));
  std::string text = printed->str();
  goldstar_text(text.data(), text.size());
  delete printed;
}

void goldstar_attempting(int change) { attempts += change; }

void *goldstar_catch() { return new Caught(current()); }

void goldstar_forget_caught(void *caught) { delete static_cast<Caught *>(caught); }

void goldstar_write_caught(void *given) {
  const Caught &caught = *static_cast<Caught *>(given);
  const char *between = "";
  goldstar_raw("{\"$thrown\":");
  goldstar_string(simple_name(*caught.type).c_str());
  goldstar_raw(",\"parents\":[");
  write_parents(*caught.type, between);
  goldstar_raw("],\"message\":");
  goldstar_text(caught.message.data(), caught.message.size());
  goldstar_raw("}");
}

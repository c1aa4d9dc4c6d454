#include <cstdio>
#define SHOW(name) std::printf(#name " %d\n", __has_cpp_attribute(name));
int main() {
    SHOW(section) SHOW(gnu::__weak__) SHOW(__gnu__::cleanup) SHOW(nodiscard) SHOW(fallthrough) SHOW(no_unique_address)
    SHOW(msvc::no_unique_address) SHOW(clang::fallthrough) SHOW(gnu::deprecated) SHOW(no_such_thing)
}

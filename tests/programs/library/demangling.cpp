// The functions of <cxxabi.h> have C linkage, and C++ headers keep theirs inside a block that asks for C's.
extern "C" {
#include <math.h>
#include <stdlib.h>
}
#include <cstdio>
#include <cxxabi.h>
#include <typeinfo>

namespace shop {
template <class T> struct Shelf {};
}

void print(const std::type_info& type) {
    int status = -1;
    char* name = abi::__cxa_demangle(type.name(), nullptr, nullptr, &status);
    std::printf("%d %s\n", status, name);
    free(name);
}

int main() {
    print(typeid(shop::Shelf<const char*>));
    try {
        throw sqrt(2.25f);
    } catch (...) {
        print(*abi::__cxa_current_exception_type());
    }
}

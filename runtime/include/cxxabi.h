// <cxxabi.h>: the run-time functions of the Itanium C++ ABI that programs call by name.
#pragma once

#include <cstddef>
#include <typeinfo>

namespace __cxxabiv1 {
extern "C" {

// Turns a mangled name into C++; the caller frees the result (ABI 3.4).
char* __cxa_demangle(const char* mangled_name, char* buffer, size_t* length, int* status);

std::type_info* __cxa_current_exception_type() noexcept;
int __cxa_atexit(void (*destroy)(void*), void* object, void* library) noexcept;
[[noreturn]] void __cxa_pure_virtual();
[[noreturn]] void __cxa_deleted_virtual();

} // extern "C"
} // namespace __cxxabiv1

namespace abi = __cxxabiv1;

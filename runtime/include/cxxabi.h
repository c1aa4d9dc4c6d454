// <cxxabi.h>: the run-time functions of the Itanium C++ ABI that programs call by name.
#pragma once

#include <cstddef>
#include <typeinfo>

#pragma glassc lacks __array_type_info __base_class_type_info __class_type_info __cxa_allocate_dependent_exception \
    __cxa_allocate_exception __cxa_bad_cast __cxa_bad_typeid __cxa_begin_catch __cxa_cdtor_return_type \
    __cxa_cdtor_type __cxa_dependent_exception __cxa_eh_globals __cxa_end_catch __cxa_exception __cxa_finalize \
    __cxa_free_dependent_exception __cxa_free_exception __cxa_get_exception_ptr __cxa_get_globals \
    __cxa_get_globals_fast __cxa_guard_abort __cxa_guard_acquire __cxa_guard_release __cxa_init_primary_exception \
    __cxa_refcounted_exception __cxa_rethrow __cxa_thread_atexit __cxa_throw __cxa_throw_bad_array_new_length \
    __cxa_vec_cctor __cxa_vec_cleanup __cxa_vec_ctor __cxa_vec_ctor_return_type __cxa_vec_delete __cxa_vec_delete2 \
    __cxa_vec_delete3 __cxa_vec_dtor __cxa_vec_new __cxa_vec_new2 __cxa_vec_new3 __dynamic_cast __enum_type_info \
    __forced_unwind __foreign_exception __function_type_info __fundamental_type_info __guard __pbase_type_info \
    __pointer_to_member_type_info __pointer_type_info __si_class_type_info __vmi_class_type_info \
    recursive_init_error

namespace __cxxabiv1 {

// Turns a mangled name into C++; the caller frees the result (ABI 3.4).
extern "C" char* __cxa_demangle(const char* mangled_name, char* buffer, size_t* length, int* status);

extern "C" std::type_info* __cxa_current_exception_type() noexcept;
extern "C" int __cxa_atexit(void (*destroy)(void*), void* object, void* library) noexcept;
extern "C" [[noreturn]] void __cxa_pure_virtual();
extern "C" [[noreturn]] void __cxa_deleted_virtual();

} // namespace __cxxabiv1

namespace abi = __cxxabiv1;

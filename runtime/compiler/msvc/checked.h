// Visual C++'s bounds-checked C functions, the strcpy_s family. Where its library would end the program, these
// empty the destination and return an error.
#pragma once

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef int errno_t;
typedef size_t rsize_t;

#define _TRUNCATE ((size_t)-1)
#define STRUNCATE 80

#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define strnlen_s strnlen
#define _stricmp strcasecmp
#define _strnicmp strncasecmp
#define _strdup strdup
#define _snprintf snprintf

inline errno_t strncpy_s(char* __to, size_t __size, const char* __from, size_t __count) {
    if (!__to || __size == 0) return EINVAL;
    if (!__from) return *__to = 0, EINVAL;
    size_t __length = strnlen(__from, __count < __size ? __count : __size);
    bool __fits = __length < __size;
    if (!__fits && __count != _TRUNCATE) return *__to = 0, ERANGE;
    if (!__fits) --__length;
    memmove(__to, __from, __length);
    __to[__length] = 0;
    return __fits ? 0 : STRUNCATE;
}

inline errno_t strncat_s(char* __to, size_t __size, const char* __from, size_t __count) {
    size_t __used = __to ? strnlen(__to, __size) : __size;
    if (__used == __size) return EINVAL;
    errno_t __error = strncpy_s(__to + __used, __size - __used, __from, __count);
    if (__error && __error != STRUNCATE) *__to = 0;
    return __error;
}

inline errno_t strcpy_s(char* __to, size_t __size, const char* __from) {
    return strncpy_s(__to, __size, __from, __size);
}

inline errno_t strcat_s(char* __to, size_t __size, const char* __from) {
    return strncat_s(__to, __size, __from, __size);
}

inline errno_t memmove_s(void* __to, size_t __size, const void* __from, size_t __count) {
    if (__count > __size) return ERANGE;
    memmove(__to, __from, __count);
    return 0;
}

inline errno_t memcpy_s(void* __to, size_t __size, const void* __from, size_t __count) {
    return memmove_s(__to, __size, __from, __count);
}

inline errno_t fopen_s(FILE** __file, const char* __name, const char* __mode) {
    *__file = fopen(__name, __mode);
    return *__file ? 0 : errno;
}

inline int vsprintf_s(char* __to, size_t __size, const char* __format, va_list __arguments) {
    int __length = vsnprintf(__to, __size, __format, __arguments);
    if (__length >= 0 && (size_t)__length < __size) return __length;
    if (__size) *__to = 0;
    return -1;
}

inline int sprintf_s(char* __to, size_t __size, const char* __format, ...) {
    va_list __arguments;
    va_start(__arguments, __format);
    int __length = vsprintf_s(__to, __size, __format, __arguments);
    va_end(__arguments);
    return __length;
}

// Each %s, %c and %[ is followed by the size of its buffer, which scanf must get as a width instead.
inline int __glassc_checked_scan(FILE* __file, const char* __text, const char* __format, va_list __arguments) {
    const int __most = 16;
    void* __targets[__most] = {};
    char __plain[1024], *__end = __plain;
    if (strlen(__format) + __most * 11 >= sizeof __plain) return errno = EINVAL, EOF;
    for (int __count = 0; *__format;) {
        if ((*__end++ = *__format++) != '%') continue;
        if (*__format == '%' || *__format == '*') {
            *__end++ = *__format++;
            continue;
        }
        if (__count == __most) return errno = EINVAL, EOF;
        __targets[__count++] = va_arg(__arguments, void*);
        size_t __width = strspn(__format, "0123456789");
        char __conversion = __format[__width];
        if (__conversion != 's' && __conversion != 'c' && __conversion != '[') continue;
        unsigned __size = va_arg(__arguments, unsigned);
        if (__width == 0 && __conversion != 'c') __end += sprintf(__end, "%u", __size > 1 ? __size - 1 : 1);
    }
    *__end = 0;
    void** __t = __targets;
#define __GLASSC_TARGETS __t[0], __t[1], __t[2], __t[3], __t[4], __t[5], __t[6], __t[7], \
                         __t[8], __t[9], __t[10], __t[11], __t[12], __t[13], __t[14], __t[15]
    return __file ? fscanf(__file, __plain, __GLASSC_TARGETS) : sscanf(__text, __plain, __GLASSC_TARGETS);
#undef __GLASSC_TARGETS
}

inline int __glassc_scan(FILE* __file, const char* __text, const char* __format, ...) {
    va_list __arguments;
    va_start(__arguments, __format);
    int __count = __glassc_checked_scan(__file, __text, __format, __arguments);
    va_end(__arguments);
    return __count;
}

#define scanf_s(...) __glassc_scan(stdin, nullptr, __VA_ARGS__)
#define fscanf_s(file, ...) __glassc_scan(file, nullptr, __VA_ARGS__)
#define sscanf_s(text, ...) __glassc_scan(nullptr, text, __VA_ARGS__)

// For an array, the size goes without saying.

template <size_t _Size>
errno_t strcpy_s(char (&__to)[_Size], const char* __from) {
    return strcpy_s(__to, _Size, __from);
}

template <size_t _Size>
errno_t strcat_s(char (&__to)[_Size], const char* __from) {
    return strcat_s(__to, _Size, __from);
}

template <size_t _Size>
errno_t strncpy_s(char (&__to)[_Size], const char* __from, size_t __count) {
    return strncpy_s(__to, _Size, __from, __count);
}

template <size_t _Size>
errno_t strncat_s(char (&__to)[_Size], const char* __from, size_t __count) {
    return strncat_s(__to, _Size, __from, __count);
}

template <size_t _Size, class... _Arguments>
int sprintf_s(char (&__to)[_Size], const char* __format, _Arguments... __arguments) {
    return sprintf_s(__to, _Size, __format, __arguments...);
}

// The root of the standard exceptions [exception]. Its functions and vtable are in libstdc++.so.
#pragma once
#include <glassc/base.h>

namespace std {

class exception {
public:
    exception() noexcept {}
    exception(const exception&) = default;
    exception& operator=(const exception&) = default;
    virtual ~exception() noexcept;
    virtual const char* what() const noexcept;
};

} // namespace std

// Declares an exception class without data, whose destructor and what() are in libstdc++.so.
#define GLASSC_EXPORTED_EXCEPTION(name, base) \
    class name : public base { \
    public: \
        ~name() noexcept override; \
        const char* what() const noexcept override; \
    };

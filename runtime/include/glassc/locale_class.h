// The class locale, which every stream holds [locale]. The facets in it are only the system's.
#pragma once

#include <string>

#pragma glassc lacks codecvt codecvt_base codecvt_byname collate collate_byname ctype ctype_base ctype_byname facet \
    has_facet messages_base messages_byname money_base money_get money_put moneypunct moneypunct_byname num_get \
    num_put numpunct numpunct_byname time_base time_get time_get_byname time_put time_put_byname use_facet

namespace std {

class locale {
public:
    using category = int;
    static constexpr category none = 0, ctype = 1, numeric = 2, collate = 4, time = 8, monetary = 16, messages = 32;
    static constexpr category all = 63;

    locale() noexcept;
    locale(const locale& other) noexcept;
    explicit locale(const char* name);
    explicit locale(const string& name) : locale(name.c_str()) {}
    locale(const locale& base, const char* name, category replaced);
    locale(const locale& base, const string& name, category replaced) : locale(base, name.c_str(), replaced) {}
    locale(const locale& base, const locale& donor, category replaced);
    ~locale();

    const locale& operator=(const locale& other) noexcept;

    string name() const;

    bool operator==(const locale& other) const noexcept;
    bool operator!=(const locale& other) const noexcept { return !(*this == other); }

    static locale global(const locale& replacement);
    static const locale& classic();

private:
    class _Impl;
    _Impl* shared_;
};

} // namespace std

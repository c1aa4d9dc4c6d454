// The class locale, which every stream holds [locale]. The facets in it are in <locale>.
#pragma once

#include <string>

namespace std {

class locale {
public:
    class facet;
    class id;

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
    template <class Facet> locale(const locale& base, Facet* added);
    ~locale();

    const locale& operator=(const locale& other) noexcept;

    template <class Facet> locale combine(const locale& donor) const;
    string name() const;

    bool operator==(const locale& other) const noexcept;
    bool operator!=(const locale& other) const noexcept { return !(*this == other); }

    static locale global(const locale& replacement);
    static const locale& classic();

private:
    class _Impl;
    _Impl* shared_;

    template <class Facet> const Facet* find_facet() const noexcept;
    template <class Facet> friend bool has_facet(const locale&) noexcept;
    template <class Facet> friend const Facet& use_facet(const locale&);
};

} // namespace std

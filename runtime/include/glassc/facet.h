// How a locale holds its facets, and how they are found and replaced [locale.facet, locale.global.templates].
#pragma once

#include <glassc/locale_class.h>
#include <typeinfo>

namespace std {

class locale::facet {
public:
    facet(const facet&) = delete;
    facet& operator=(const facet&) = delete;

protected:
    // With no references of the caller's, the last locale that holds the facet deletes it.
    explicit facet(size_t references = 0) noexcept : references_(references != 0) {}
    virtual ~facet();

private:
    int references_;
};

// Numbers a kind of facet, at its first use.
class locale::id {
public:
    constexpr id() : index_(0) {}
    id(const id&) = delete;

    size_t _M_id() const noexcept;

private:
    mutable size_t index_;
};

// The table of facets that the copies of a locale share.
class locale::_Impl {
public:
    _Impl(const _Impl& other, size_t references);
    ~_Impl();
    void _M_install_facet(const id* kind, const facet* added);

    int references;
    const facet** facets;
    size_t facet_count;
    const facet** caches;
    char** names;
};

template <class Facet> locale::locale(const locale& base, Facet* added) : shared_(new _Impl(*base.shared_, 1)) {
    shared_->_M_install_facet(&Facet::id, added);
    delete[] shared_->names[0];
    shared_->names[0] = nullptr; // A locale with a facet of the program's own has no name.
}

template <class Facet> const Facet* locale::find_facet() const noexcept {
    size_t index = Facet::id._M_id();
    return index < shared_->facet_count ? dynamic_cast<const Facet*>(shared_->facets[index]) : nullptr;
}

template <class Facet> bool has_facet(const locale& where) noexcept { return where.find_facet<Facet>(); }

template <class Facet> const Facet& use_facet(const locale& where) {
    const Facet* found = where.find_facet<Facet>();
    if (!found) __throw_bad_cast();
    return *found;
}

template <class Facet> locale locale::combine(const locale& donor) const {
    return locale(*this, &std::use_facet<Facet>(donor));
}

} // namespace std

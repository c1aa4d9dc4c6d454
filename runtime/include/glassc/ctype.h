// The facet that classifies characters and changes their case [facet.ctype.special, classification].
#pragma once

#include <glassc/facet.h>

namespace std {

struct ctype_base {
    using mask = unsigned short;
    static constexpr mask upper = _ISupper, lower = _ISlower, alpha = _ISalpha, digit = _ISdigit, xdigit = _ISxdigit;
    static constexpr mask space = _ISspace, blank = _ISblank, print = _ISprint, cntrl = _IScntrl, punct = _ISpunct;
    static constexpr mask alnum = alpha | digit, graph = alnum | punct;
};

template <class Char> class ctype;

template <> class ctype<char> : public locale::facet, public ctype_base {
public:
    using char_type = char;

    static locale::id id;
    static constexpr size_t table_size = 256;

    explicit ctype(const mask* table = nullptr, bool owns_table = false, size_t references = 0);

    bool is(mask classes, char character) const { return table_[(unsigned char)character] & classes; }
    const char* is(const char* first, const char* last, mask* classes) const {
        while (first != last) *classes++ = table_[(unsigned char)*first++];
        return last;
    }
    const char* scan_is(mask classes, const char* first, const char* last) const {
        while (first != last && !is(classes, *first)) ++first;
        return first;
    }
    const char* scan_not(mask classes, const char* first, const char* last) const {
        while (first != last && is(classes, *first)) ++first;
        return first;
    }
    char toupper(char character) const { return do_toupper(character); }
    const char* toupper(char* first, const char* last) const { return do_toupper(first, last); }
    char tolower(char character) const { return do_tolower(character); }
    const char* tolower(char* first, const char* last) const { return do_tolower(first, last); }
    char widen(char character) const { return do_widen(character); }
    const char* widen(const char* first, const char* last, char* to) const { return do_widen(first, last, to); }
    char narrow(char character, char fallback) const { return do_narrow(character, fallback); }
    const char* narrow(const char* first, const char* last, char fallback, char* to) const {
        return do_narrow(first, last, fallback, to);
    }

    const mask* table() const noexcept { return table_; }
    static const mask* classic_table() noexcept;

protected:
    ~ctype() override;

    virtual char do_toupper(char character) const;
    virtual const char* do_toupper(char* first, const char* last) const;
    virtual char do_tolower(char character) const;
    virtual const char* do_tolower(char* first, const char* last) const;
    virtual char do_widen(char character) const;
    virtual const char* do_widen(const char* first, const char* last, char* to) const;
    virtual char do_narrow(char character, char fallback) const;
    virtual const char* do_narrow(const char* first, const char* last, char fallback, char* to) const;

private:
    void* c_locale_[4];
    const mask* table_;
    char conversion_caches_[2 * (table_size + 1)];
};

#define GLASSC_CLASSIFIER(name) \
    template <class Char> bool is##name(Char character, const locale& where) { \
        return use_facet<ctype<Char>>(where).is(ctype_base::name, character); \
    }
GLASSC_CLASSIFIER(alnum)
GLASSC_CLASSIFIER(alpha)
GLASSC_CLASSIFIER(blank)
GLASSC_CLASSIFIER(cntrl)
GLASSC_CLASSIFIER(digit)
GLASSC_CLASSIFIER(graph)
GLASSC_CLASSIFIER(lower)
GLASSC_CLASSIFIER(print)
GLASSC_CLASSIFIER(punct)
GLASSC_CLASSIFIER(space)
GLASSC_CLASSIFIER(upper)
GLASSC_CLASSIFIER(xdigit)
#undef GLASSC_CLASSIFIER

template <class Char> Char toupper(Char character, const locale& where) {
    return use_facet<ctype<Char>>(where).toupper(character);
}

template <class Char> Char tolower(Char character, const locale& where) {
    return use_facet<ctype<Char>>(where).tolower(character);
}

} // namespace std

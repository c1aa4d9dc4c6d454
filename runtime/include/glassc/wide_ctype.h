// The facet that classifies wide characters [locale.ctype]. Its code is in libstdc++.so.
#pragma once

#include <glassc/ctype.h>

namespace std {

template <> class ctype<wchar_t> : public locale::facet, public ctype_base {
    using Text = const wchar_t*;

public:
    using char_type = wchar_t;

    static locale::id id;

    explicit ctype(size_t references = 0);

    bool is(mask classes, wchar_t character) const { return do_is(classes, character); }
    Text is(Text first, Text last, mask* classes) const { return do_is(first, last, classes); }
    Text scan_is(mask classes, Text first, Text last) const { return do_scan_is(classes, first, last); }
    Text scan_not(mask classes, Text first, Text last) const { return do_scan_not(classes, first, last); }
    wchar_t toupper(wchar_t character) const { return do_toupper(character); }
    Text toupper(wchar_t* first, Text last) const { return do_toupper(first, last); }
    wchar_t tolower(wchar_t character) const { return do_tolower(character); }
    Text tolower(wchar_t* first, Text last) const { return do_tolower(first, last); }
    wchar_t widen(char character) const { return do_widen(character); }
    const char* widen(const char* first, const char* last, wchar_t* to) const { return do_widen(first, last, to); }
    char narrow(wchar_t character, char fallback) const { return do_narrow(character, fallback); }
    Text narrow(Text first, Text last, char fallback, char* to) const { return do_narrow(first, last, fallback, to); }

protected:
    ~ctype() override;

    virtual bool do_is(mask classes, wchar_t character) const;
    virtual Text do_is(Text first, Text last, mask* classes) const;
    virtual Text do_scan_is(mask classes, Text first, Text last) const;
    virtual Text do_scan_not(mask classes, Text first, Text last) const;
    virtual wchar_t do_toupper(wchar_t character) const;
    virtual Text do_toupper(wchar_t* first, Text last) const;
    virtual wchar_t do_tolower(wchar_t character) const;
    virtual Text do_tolower(wchar_t* first, Text last) const;
    virtual wchar_t do_widen(char character) const;
    virtual const char* do_widen(const char* first, const char* last, wchar_t* to) const;
    virtual char do_narrow(wchar_t character, char fallback) const;
    virtual Text do_narrow(Text first, Text last, char fallback, char* to) const;

private:
    void* c_locale_and_caches_[166];
};

} // namespace std

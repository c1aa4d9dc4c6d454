// What all streams share whatever their characters: the format, the state and the locale [ios.base].
#pragma once

#include <glassc/locale_class.h>
#include <system_error>
#if __cplusplus > 202002L
#define __cpp_lib_ios_noreplace 202207L
#endif

namespace std {

// These names are part of libstdc++.so's symbols.
enum _Ios_Fmtflags : int {};
enum _Ios_Iostate : int {};
enum _Ios_Openmode : int {};
enum _Ios_Seekdir : int {};

GLASSC_BITMASK(_Ios_Fmtflags)
GLASSC_BITMASK(_Ios_Iostate)
GLASSC_BITMASK(_Ios_Openmode)

enum class io_errc { stream = 1 };
template <> struct is_error_code_enum<io_errc> : true_type {};
const error_category& iostream_category() noexcept;
inline error_code make_error_code(io_errc value) noexcept { return {int(value), iostream_category()}; }
inline error_condition make_error_condition(io_errc value) noexcept { return {int(value), iostream_category()}; }

class ios_base {
public:
    class __attribute__((abi_tag("cxx11"))) failure : public system_error {
    public:
        explicit failure(const string& message);
        explicit failure(const string& message, const error_code& code);
        explicit failure(const char* message, const error_code& code = io_errc::stream);
        ~failure() override;

        const char* what() const noexcept override;
    };

    // The first of these to be made constructs cout and its kin; the last to go flushes them.
    class Init {
    public:
        Init();
        ~Init();
    };

    using fmtflags = _Ios_Fmtflags;
    static constexpr fmtflags boolalpha{0x1}, showbase{0x200}, showpoint{0x400}, showpos{0x800};
    static constexpr fmtflags skipws{0x1000}, unitbuf{0x2000}, uppercase{0x4000};
    static constexpr fmtflags dec{0x2}, hex{0x8}, oct{0x40}, basefield{0x4a};
    static constexpr fmtflags internal{0x10}, left{0x20}, right{0x80}, adjustfield{0xb0};
    static constexpr fmtflags fixed{0x4}, scientific{0x100}, floatfield{0x104};

    using iostate = _Ios_Iostate;
    static constexpr iostate goodbit{0}, badbit{1}, eofbit{2}, failbit{4};

    using openmode = _Ios_Openmode;
    static constexpr openmode app{1}, ate{2}, binary{4}, in{8}, out{16}, trunc{32};
    GLASSC_SINCE_23(static constexpr openmode noreplace{64};)

    using seekdir = _Ios_Seekdir;
    static constexpr seekdir beg{0}, cur{1}, end{2};

    enum event { erase_event, imbue_event, copyfmt_event };
    using event_callback = void (*)(event, ios_base&, int index);

    ios_base(const ios_base&) = delete;
    ios_base& operator=(const ios_base&) = delete;
    virtual ~ios_base();

    fmtflags flags() const { return flags_; }
    fmtflags flags(fmtflags replacement) {
        fmtflags old = flags_;
        flags_ = replacement;
        return old;
    }
    fmtflags setf(fmtflags added) { return flags(fmtflags(+flags_ | +added)); }
    fmtflags setf(fmtflags value, fmtflags field) { return flags(fmtflags((+flags_ & ~+field) | (+value & +field))); }
    void unsetf(fmtflags removed) { flags_ = fmtflags(+flags_ & ~+removed); }

    streamsize precision() const { return precision_; }
    streamsize precision(streamsize digits) {
        streamsize old = precision_;
        precision_ = digits;
        return old;
    }

    streamsize width() const { return width_; }
    streamsize width(streamsize columns) {
        streamsize old = width_;
        width_ = columns;
        return old;
    }

    locale imbue(const locale& replacement) noexcept;
    locale getloc() const { return locale_; }

    static int xalloc() noexcept;
    long& iword(int index) { return user_word(index, true).number; }
    void*& pword(int index) { return user_word(index, false).pointer; }
    void register_callback(event_callback callback, int index);

    static bool sync_with_stdio(bool synchronised = true);

protected:
    ios_base() noexcept;

private:
    template <class Char, class Traits> friend class basic_ios;

    struct stored_word {
        void* pointer;
        long number;
    };

    stored_word& user_word(int index, bool is_number) {
        return unsigned(index) < unsigned(word_count_) ? words_[index] : _M_grow_words(index, is_number);
    }
    stored_word& _M_grow_words(int index, bool is_number);

    streamsize precision_;
    streamsize width_;
    fmtflags flags_;
    iostate exceptions_;
    iostate state_;
    void* callbacks_;
    stored_word spare_word_;
    stored_word local_words_[8];
    int word_count_;
    stored_word* words_;
    locale locale_;
};

} // namespace std

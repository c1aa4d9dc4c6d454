// The options and errors of regular expressions [re.const], [re.badexp]. ECMAScript is the only grammar.
#pragma once

#include <stdexcept>

namespace std {
namespace regex_constants {

enum syntax_option_type : unsigned {};
GLASSC_BITMASK(syntax_option_type)
inline constexpr syntax_option_type icase{1}, nosubs{2}, optimize{4}, ECMAScript{16}, multiline{2048};

enum match_flag_type : unsigned {};
GLASSC_BITMASK(match_flag_type)
inline constexpr match_flag_type match_default{0}, match_not_bol{1}, match_not_eol{2}, match_not_bow{4},
    match_not_eow{8}, match_any{16}, match_not_null{32}, match_continuous{64}, match_prev_avail{128};
inline constexpr match_flag_type format_default{0}, format_sed{256}, format_no_copy{512}, format_first_only{1024};

enum error_type {
    error_collate,
    error_ctype,
    error_escape,
    error_backref,
    error_brack,
    error_paren,
    error_brace,
    error_badbrace,
    error_range,
    error_space,
    error_badrepeat,
    error_complexity,
    error_stack
};

} // namespace regex_constants

class regex_error : public runtime_error {
    regex_constants::error_type code_;

public:
    explicit regex_error(regex_constants::error_type code);
    regex_error(regex_constants::error_type code, const char* message) : runtime_error(message), code_(code) {}
    ~regex_error() noexcept override;

    regex_constants::error_type code() const noexcept { return code_; }
};

} // namespace std

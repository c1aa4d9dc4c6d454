//! The library is the same under every `-std`. These are its names that older programs may have taken for themselves.

const INTRODUCED: &[(u32, &str)] = &[
    (
        2011,
        "all_of any_of array begin bind copy_if enable_if end false_type forward function hash integral_constant iota \
        is_same move mutex next prev ref shared_ptr stoi thread to_string true_type tuple unique_ptr weak_ptr",
    ),
    (
        2014,
        "cbegin cend common_type_t conditional_t decay_t enable_if_t exchange index_sequence index_sequence_for \
        integer_sequence make_index_sequence make_integer_sequence make_unique quoted rbegin remove_const_t \
        remove_cv_t remove_reference_t rend result_of_t shared_lock underlying_type_t",
    ),
    (
        2017,
        "any any_cast apply as_const bool_constant byte clamp conjunction data destroy disjunction empty gcd invoke \
        is_same_v lcm make_optional negation nullopt optional reduce sample scoped_lock shared_mutex size string_view \
        variant visit void_t",
    ),
];

/// Whether `std` got this name only after the standard of that year.
pub fn is_later_than(name: &str, standard: u32) -> bool {
    INTRODUCED.iter().any(|&(year, names)| year > standard && names.split(' ').any(|known| known == name))
}

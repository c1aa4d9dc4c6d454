//! Which header a standard name needs.

/// The names that programs most often use without their header.
const PROVIDERS: &[(&str, &str)] = &[
    (
        "algorithm",
        "all_of any_of binary_search clamp copy copy_if count count_if equal fill find find_if for_each generate \
         lower_bound max max_element merge min min_element next_permutation none_of remove_if replace reverse \
         rotate shuffle sort stable_sort transform unique upper_bound",
    ),
    ("any", "any any_cast"),
    ("array", "array"),
    ("atomic", "atomic"),
    ("bitset", "bitset"),
    ("cassert", "assert"),
    ("cctype", "isalnum isalpha isdigit islower ispunct isspace isupper tolower toupper"),
    ("cerrno", "errno"),
    ("cfloat", "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"),
    ("chrono", "chrono"),
    ("climits", "CHAR_BIT INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN UINT_MAX"),
    ("cmath", "M_PI acos asin atan atan2 ceil cos exp fabs floor fmod hypot log log10 log2 pow round sin sqrt tan"),
    ("complex", "complex"),
    ("condition_variable", "condition_variable"),
    ("cstdarg", "va_arg va_end va_list va_start"),
    ("cstddef", "NULL byte nullptr_t offsetof ptrdiff_t size_t"),
    ("cstdint", "int16_t int32_t int64_t int8_t intptr_t uint16_t uint32_t uint64_t uint8_t uintptr_t"),
    (
        "cstdio",
        "EOF FILE fclose fgets fopen fprintf getchar perror printf putchar puts scanf snprintf sprintf sscanf \
         stderr stdin stdout",
    ),
    (
        "cstdlib",
        "EXIT_FAILURE EXIT_SUCCESS RAND_MAX abort abs atof atoi calloc exit free malloc qsort rand realloc srand \
         system",
    ),
    ("cstring", "memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp strncpy strstr strtok"),
    ("ctime", "CLOCKS_PER_SEC clock localtime time time_t"),
    ("cwchar", "swprintf wcscat wcscmp wcscpy wcslen wprintf"),
    ("deque", "deque"),
    ("exception", "exception exception_ptr terminate"),
    ("forward_list", "forward_list"),
    ("fstream", "fstream ifstream ofstream"),
    ("functional", "bind function greater hash less placeholders ref"),
    ("future", "async future promise"),
    ("initializer_list", "initializer_list"),
    ("iomanip", "quoted setfill setprecision setw"),
    ("iostream", "cerr cin clog cout endl istream ostream"),
    ("iterator", "back_inserter distance istream_iterator ostream_iterator"),
    ("limits", "numeric_limits"),
    ("list", "list"),
    ("map", "map multimap"),
    ("memory", "allocator enable_shared_from_this make_shared make_unique shared_ptr unique_ptr weak_ptr"),
    ("mutex", "lock_guard mutex scoped_lock unique_lock"),
    ("new", "bad_alloc nothrow"),
    ("numeric", "accumulate gcd iota lcm partial_sum"),
    ("optional", "nullopt optional"),
    ("queue", "priority_queue queue"),
    ("random", "default_random_engine mt19937 random_device uniform_int_distribution uniform_real_distribution"),
    ("set", "multiset set"),
    ("sstream", "istringstream ostringstream stringstream"),
    ("stack", "stack"),
    ("stdexcept", "domain_error invalid_argument length_error logic_error out_of_range overflow_error runtime_error"),
    ("string", "getline stod stoi string to_string wstring"),
    ("string_view", "string_view"),
    ("thread", "this_thread thread"),
    ("tuple", "make_tuple tie tuple"),
    (
        "type_traits",
        "conditional decay enable_if enable_if_t false_type is_base_of is_integral is_same is_same_v true_type",
    ),
    ("typeinfo", "bad_cast type_info"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("utility", "forward make_pair move pair swap"),
    ("variant", "variant visit"),
    ("vector", "vector"),
];

pub fn header_providing(name: &str) -> Option<&'static str> {
    PROVIDERS.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(header, _)| header)
}

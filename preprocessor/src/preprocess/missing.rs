//! What to say of a header that cannot be found.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::misspelling;
use crate::source::Span;

/// The headers of the C++ standards, for telling one that glassc lacks from a misspelled one.
pub(super) const STANDARD_HEADERS: &str = "algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv \
    cfloat charconv chrono cinttypes ciso646 climits clocale cmath codecvt compare complex concepts condition_variable \
    coroutine csetjmp csignal cstdalign cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar \
    cwchar cwctype deque exception execution expected filesystem flat_map flat_set format forward_list fstream \
    functional future generator initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale \
    map mdspan memory memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex \
    scoped_allocator semaphore set shared_mutex source_location span spanstream sstream stack stacktrace stdexcept \
    stdfloat stop_token streambuf string string_view strstream syncstream system_error thread tuple type_traits \
    typeindex typeinfo unordered_map unordered_set utility valarray variant vector version";

const WINDOWS_HEADERS: &[&str] =
    &["windows.h", "conio.h", "io.h", "direct.h", "process.h", "crtdbg.h", "winsock.h", "winsock2.h", "afx.h", "dos.h"];

pub(super) fn missing_library(subject: &str, toolchain: &Path, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("{subject} libstdc++'s headers, which are not under '{}'", toolchain.display()))
        .help("install libstdc++-dev or g++ (Debian, Ubuntu), libstdc++-devel (Fedora) or gcc (Arch)")
}

/// `lacking` is the toolchain, if libstdc++'s headers are not in it.
pub(super) fn missing_header(name: &str, lacking: Option<&Path>, span: Span) -> Diagnostic {
    let standard = || STANDARD_HEADERS.split(' ');
    let is_extension = ["ext/", "tr1/", "experimental/", "bits/"].iter().any(|prefix| name.starts_with(prefix));
    if is_extension || standard().any(|header| header == name) {
        return match lacking {
            Some(toolchain) => missing_library(&format!("<{name}> is one of"), toolchain, span),
            None => Diagnostic::error(span, format!("the installed libstdc++ has no header <{name}>")),
        };
    }
    let error = Diagnostic::error(span, format!("cannot find the header '{name}'"));
    let stem = name.trim().trim_end_matches(".h").to_lowercase();
    if WINDOWS_HEADERS.contains(&name.to_lowercase().as_str()) {
        error.help("it belongs to Windows, and glassc builds programs for Linux")
    } else if name.contains('\\') {
        error.help("folders are separated by '/'")
    } else if let Some(near) = misspelling::nearest(&stem, standard(), |header| header.len() / 4) {
        error.help(format!("did you mean <{near}>?"))
    } else {
        error.help("-I DIRECTORY adds a place to look")
    }
}

//! The names of what lies in the libraries, which lowering cannot describe.

use alloc::string::String;
use core::ffi::{CStr, c_char, c_int};

#[repr(C)]
struct Symbol {
    library: [usize; 2],
    name: *const c_char,
    address: usize,
}

unsafe extern "C" {
    safe fn dladdr(address: usize, found: &mut Symbol) -> c_int;
    fn __cxa_demangle(name: *const c_char, buffer: usize, size: usize, status: usize) -> *mut c_char;
    fn free(block: *mut c_char);
}

/// The exported variable or function that holds an address.
pub fn symbol_at(address: usize) -> Option<String> {
    let mut found = Symbol { library: [0; 2], name: core::ptr::null(), address: 0 };
    // SAFETY: the name lies in the library's table of strings.
    (dladdr(address, &mut found) != 0 && !found.name.is_null())
        .then(|| demangled(unsafe { CStr::from_ptr(found.name) }))
}

pub fn demangled(mangled: &CStr) -> String {
    // SAFETY: it gives null, or a string of its own from `malloc`.
    unsafe {
        let text = __cxa_demangle(mangled.as_ptr(), 0, 0, 0);
        let name = if text.is_null() { mangled } else { CStr::from_ptr(text) }.to_string_lossy().into();
        free(text);
        name
    }
}

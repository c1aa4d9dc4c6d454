//! The strings that the C library reads and writes. It is not checked itself, so its callers are.

use alloc::format;

use super::accesses::{__glassc_read, __glassc_write, Access, Intent, is_possible};
use super::{bounds, subobjects, wording};
use crate::fault::Fault;
use crate::record;
use crate::record::marks::{self, SUSPECT, UNSET};
use crate::types::Kind;

/// One byte could have been written by unchecked code and be like the filling by chance.
const TELLING_LENGTH: usize = 4;

unsafe extern "C" {
    fn strnlen(text: usize, limit: usize) -> usize;
}

/// Gives the length of a string of which at most `limit` bytes are read.
#[unsafe(no_mangle)]
extern "C" fn __glassc_read_text(text: usize, limit: usize) -> usize {
    if !is_possible(text) {
        __glassc_read(text, limit.min(1), None);
        return 0;
    }
    // SAFETY: the program is about to read as much.
    let length = unsafe { strnlen(text, limit) };
    let size = limit.min(length + 1);
    let Some(marked) = marks::first(text, size, UNSET | SUSPECT) else { return length };
    let object = record::object_at(text).filter(|object| !object.is_gone);
    // SAFETY: they have just been read.
    let is_unset = |at: &usize| unsafe { marks::is_unset(*at, TELLING_LENGTH) };
    let problem = match (marked..(text + size).saturating_sub(TELLING_LENGTH - 1)).find(is_unset) {
        Some(unset) if unset == text => "that was never set",
        Some(_) => "that has no '\\0' after the characters that were set",
        None if object.is_some_and(|object| !object.holds(text, size)) => "that has no '\\0' at its end",
        None => "",
    };
    match object.filter(|_| !problem.is_empty()) {
        Some(object) => {
            let message = format!("{} reads a string in {} {problem}", wording::doer(None), wording::name(&object));
            wording::with_origin(Fault::new(None, message), Some(&object)).at(text).raise();
        }
        None => _ = __glassc_read(text, size, None),
    }
    length
}

/// A string must fit the array of characters that it starts in, even if that is a member.
#[unsafe(no_mangle)]
extern "C" fn __glassc_write_text(text: usize, size: usize) {
    if let Some(object) = record::object_at(text).filter(|object| !object.is_gone) {
        let access = Access { address: text, size, site: None, intent: Intent::Write };
        let holders =
            object.ty.filter(|ty| ty.size > 1).map(|_| subobjects::holding(&object, text)).unwrap_or_default();
        let is_text_member = |it: &&subobjects::Subobject| {
            it.ty.kind == Kind::Array
                && it.ty.count > 1
                && it.member_name().is_some()
                && it.ty.element.is_some_and(|it| it.size == 1)
        };
        if let Some(array) = holders.iter().rfind(is_text_member).filter(|array| size > array.end() - text) {
            return bounds::outside_member(access, array, &object).raise();
        } else if !object.holds(text, size) {
            return wording::misses(access, &object).raise();
        }
    }
    __glassc_write(text, size, None);
}

/// After a function that has no limit, and that writes nothing if its input fails.
#[unsafe(no_mangle)]
extern "C" fn __glassc_wrote_text(text: usize) {
    // SAFETY: the function has been given the string.
    if is_possible(text) && unsafe { !marks::is_unset(text, 1) } {
        __glassc_write_text(text, unsafe { strnlen(text, usize::MAX) } + 1);
    }
}

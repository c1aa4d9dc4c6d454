//! Exceptions. Those that the library throws, mostly in code that was compiled long ago, are seen by the personality
//! routine of the traced units, when the search for a handler first reaches one of their functions [EH ABI 1.6].

use alloc::format;
use alloc::string::String;
use core::ffi::{CStr, c_int};

use super::{Event, Trace, hook, symbols};
use crate::picture::{Change, View};
use crate::record::frames;
use crate::system::{self, load};
use crate::types::{Text, Type};
use crate::value::{self, Live};

#[derive(Default)]
pub struct Exception {
    /// The last one whose throw has been told.
    address: usize,
    is_rethrown: bool,
    is_shown: bool,
    pub is_uncaught: bool,
    pub type_name: String,
}

const SEARCH_PHASE: c_int = 1;
/// The first of the two kinds of libstdc++'s exceptions. The other stands for one that is thrown again [EH ABI 2.2.1].
const PRIMARY: u64 = u64::from_be_bytes(*b"GNUCC++\0");
/// From the unwinder's header to the object, and back to the start of the library's.
const TO_OBJECT: usize = 32;
const TO_TYPE: usize = 80;
/// In the vtable of a `std::exception`, after its destructors.
const WHAT: usize = 16;

unsafe extern "C" {
    fn __gxx_personality_v0(version: c_int, actions: c_int, class: u64, header: usize, context: usize) -> c_int;
    static _ZTVN10__cxxabiv120__si_class_type_infoE: [usize; 3];
}

/// `kind` is "throw", "unwind" or "catch". Only a throw has an address, and a rethrow has none.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_exception(kind: Text, pattern: Text, address: usize, ty: Option<&'static Type>) {
    hook(|trace| {
        let object = ty.filter(|ty| ty.is_users()).and_then(|ty| trace.objects.known(address, ty));
        let exception = &mut trace.thread().exception;
        exception.is_uncaught = kind.get() != "catch";
        exception.is_rethrown = kind.get() == "throw" && address == 0;
        if let Some(ty) = ty {
            exception.type_name = ty.name().into();
            (exception.address, exception.is_shown) = (address, object.as_ref().is_some_and(|object| object.is_shown));
        }
        let value = ty.map(|ty| trace.value(address, ty)).filter(|value| value != value::MORE);
        // SAFETY: the program has built an object of that type there.
        let message = ty.and_then(|ty| unsafe { message_of(address, ty) });
        let detail = value.as_ref().or(message.as_ref()).map_or(String::new(), |value| format!(": {value}"));
        let mut event = trace.event(kind.get(), pattern.get(), object.as_ref(), None, &detail);
        if let Some(ty) = ty {
            let view =
                message.map_or(View::One(address, ty), |it| View::Exception(address, ty.name().into(), it.into()));
            trace.note(Change::Seen(address, view));
            event.about = [(address, Some(ty))].into();
        }
        trace.tell_exception(event);
    });
}

/// `what()` of one of the library's own exceptions, whose code calls none of the program's.
unsafe fn message_of(address: usize, ty: &Type) -> Option<String> {
    let mut classes = core::iter::successors(Some(ty), |ty| ty.parts().first().map(|base| base.ty));
    (!ty.is_users() && classes.any(|class| class.name() == "std::exception")).then(|| unsafe { what(address) })?
}

unsafe fn what(exception: usize) -> Option<String> {
    let what: extern "C" fn(usize) -> usize = unsafe { load(load::<usize>(exception) + WHAT) };
    value::bytes_as_text(&Live, what(exception))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __glassc_trace_personality(
    version: c_int,
    actions: c_int,
    class: u64,
    header: usize,
    context: usize,
) -> c_int {
    // SAFETY: the unwinder passes an exception of that class.
    unsafe {
        if actions & SEARCH_PHASE != 0 && class & !1 == PRIMARY {
            let address = if class == PRIMARY { header + TO_OBJECT } else { load(header - TO_TYPE) };
            hook(|trace| trace.notice_throw(address));
        }
        __gxx_personality_v0(version, actions, class, header, context)
    }
}

impl Trace {
    fn tell_exception(&mut self, event: Event) {
        if self.objects.wanted.is_empty() || self.thread().exception.is_shown {
            self.tell(event);
        }
    }

    unsafe fn notice_throw(&mut self, address: usize) {
        let exception = &mut self.thread().exception;
        let is_told =
            core::mem::take(&mut exception.is_rethrown) || (exception.address == address && exception.is_uncaught);
        exception.address = address;
        if is_told {
            return;
        }
        (exception.is_shown, exception.is_uncaught) = (false, true);
        let (name, is_standard) = unsafe { describe(load(address - TO_OBJECT - TO_TYPE)) };
        self.thread().exception.type_name = name.clone();
        let message = is_standard.then(|| unsafe { what(address) }).flatten();
        if let Some(message) = &message {
            self.note(Change::Seen(address, View::Exception(address, name.as_str().into(), message.as_str().into())));
        }
        let message = message.map_or(String::new(), |what| format!(": {what}"));
        let call = frames::here().map_or(String::new(), |site| format!(", in '{}'", site.text()));
        self.thread().is_in_library = true;
        self.tell_exception(Event::new("throw", format!("the library throws {name}{call}{message}")));
        self.thread().is_in_library = false;
    }
}

/// The name in a `type_info`, and whether it is a class of the library's that derives singly from `std::exception`.
unsafe fn describe(type_info: usize) -> (String, bool) {
    // SAFETY: a `type_info` holds its vptr, its name, and if it has one base then that [ABI 2.9.5].
    unsafe {
        let mangled = |info: usize| CStr::from_ptr(system::load(info + 8));
        let has_one_base =
            |info: usize| load::<usize>(info) == (&raw const _ZTVN10__cxxabiv120__si_class_type_infoE[2]).addr();
        let mut classes = core::iter::successors(Some(type_info), |&info| has_one_base(info).then(|| load(info + 16)));
        let is_local = mangled(type_info).to_bytes().starts_with(b"*");
        let name = symbols::demangled(&mangled(type_info)[is_local.into()..]);
        let is_standard = name.starts_with("std::") && classes.any(|class| mangled(class) == c"St9exception");
        (name, is_standard)
    }
}

//! The class that an object really has. A `static_cast` to a derived class is right only if it is of that class
//! [expr.static.cast], and it has no overrides while only its base is built [class.abstract].

use alloc::format;

use super::subobjects::{self, is_same};
use super::wording::{self, a};
use crate::fault::Fault;
use crate::types::Type;
use crate::{record, system};

#[unsafe(no_mangle)]
extern "C" fn __glassc_downcast(address: usize, base: &Type, derived: &Type, offset: usize) -> usize {
    if record::type_at(address.wrapping_sub(offset)) == Some(derived) {
        return address;
    }
    examine_downcast(address, base, derived, offset)
}

#[inline(never)]
extern "C" fn examine_downcast(address: usize, base: &Type, derived: &Type, offset: usize) -> usize {
    let Some(object) = subobjects::object_as_array(address).filter(|object| !object.is_gone) else { return address };
    let start = address.wrapping_sub(offset);
    if subobjects::outermost(&object, start).is_some_and(|whole| whole.address == start && whole.ty == derived) {
        return address;
    }
    // An empty base may lie at the very end of its class, so the two are looked for apart.
    let is_right = subobjects::holding(&object, start).iter().any(|it| it.address == start && is_same(it.ty, derived));
    let holders = subobjects::holding(&object, address);
    let complete = holders
        .iter()
        .filter(|it| !it.is_base())
        .rfind(|it| (it.address == address && is_same(it.ty, base)) || it.has_base(base, address));
    if let Some(complete) = complete.filter(|_| !is_right) {
        let message = format!("this cast takes {} for {}", a(complete.ty), a(derived));
        let fault = wording::with_origin(Fault::new(None, message).at(address), Some(&object));
        if base.is_polymorphic() { fault.help("dynamic_cast finds out whether a cast is right") } else { fault }
            .raise();
    }
    address
}

/// In place of the C++ library's. A vtable holds it for each pure virtual function.
extern "C" fn pure_virtual() -> ! {
    Fault::new(None, format!("{} calls a pure virtual function", wording::doer(None)))
        .help("in a constructor or destructor the object is only of that class, so no override is called")
        .raise();
    system::abort()
}

core::arch::global_asm!(".weak __cxa_pure_virtual", ".type __cxa_pure_virtual, @function", "__cxa_pure_virtual: jmp {}", sym pure_virtual);

//! What `new` and `malloc` make, and whether `delete` and `free` undo it in the same way.

use alloc::format;

use super::accesses::__glassc_write;
use super::subobjects::{self, Subobject, is_same};
use super::wording::{self, a, doer, with_origin};
use super::{containers, owners};
use crate::fault::{Fault, Topic};
use crate::parts;
use crate::record::heap::Block;
use crate::record::origins::{Form, Origin};
use crate::record::{self, Object, Storage, frames, marks};
use crate::start::is_enabled;
use crate::types::{Kind, Type};

/// Filling more would touch pages that the program might not.
const MOST_UNSET_BYTES: usize = 64 << 10;

pub fn make_unset(address: usize, size: usize) {
    // SAFETY: the storage is new.
    unsafe { marks::make_unset(address, size.min(MOST_UNSET_BYTES)) }
}

/// The global `operator new` has given `size` bytes, of which the first `cookie` hold an array's length.
#[unsafe(no_mangle)]
extern "C" fn __glassc_new(
    address: usize,
    size: usize,
    ty: &'static Type,
    cookie: u32,
    is_array: bool,
    is_unset: bool,
) -> usize {
    let first = address + cookie as usize;
    match Block::starting_at(address).filter(|block| block.size() == size) {
        Some(block) => {
            let form = if is_array { Form::NewArray } else { Form::New };
            block.with_origin(Origin { site: frames::here(), ty: Some(ty), offset: cookie, form });
            if is_unset {
                make_unset(first, size - cookie as usize);
            }
        }
        None if address != 0 => _ = __glassc_place(first, size - cookie as usize, Some(ty), false),
        None => {}
    }
    address
}

/// An object is about to be built in storage that is already there. Only the user's classes come with their type.
#[unsafe(no_mangle)]
extern "C" fn __glassc_place(address: usize, size: usize, ty: Option<&'static Type>, is_unset: bool) -> usize {
    if address == 0 {
        return address;
    }
    containers::note_construction(address);
    __glassc_write(address, size, None);
    if let Some(ty) = ty {
        retype(address, ty);
    }
    if is_unset {
        make_unset(address, size);
    }
    address
}

fn retype(address: usize, ty: &'static Type) {
    if let Some(block) = Block::near(address) {
        let (origin, offset) = (block.origin(), address.wrapping_sub(block.start()));
        if origin.form == Form::Library
            && let Ok(offset) = u32::try_from(offset)
        {
            block.with_origin(Origin { ty: Some(ty), offset, form: Form::Elements, ..origin });
            return;
        } else if origin.ty.is_none() || (origin.ty == Some(ty) && origin.form == Form::Elements) {
            return;
        }
    }
    let Some(object) = subobjects::object_as_array(address) else { return };
    let holders = subobjects::holding(&object, address);
    // A union, an `optional` or an array of bytes can hold anything, and stays what it is.
    let can_hold = |it: &Subobject| it.ty.size >= ty.size && !matches!(it.ty.kind, Kind::Class | Kind::Array);
    let is_bytes = |it: &Subobject| it.part.is_some() && it.ty.element.is_some_and(|element| element.size == 1);
    let is_replaced = |it: &Subobject| it.address == address && !it.is_base() && is_same(it.ty, ty);
    // So does one that is no part of anything, and an `any`.
    let is_holder = |it: &Subobject| match it.ty.kind {
        Kind::Union | Kind::Optional | Kind::Variant => can_hold(it),
        Kind::Class => !it.ty.is_users() && it.ty.has_destructor() && it.address != address,
        _ => it.part.is_some() && can_hold(it),
    };
    if !holders.is_empty() && !holders.iter().any(|it| is_replaced(it) || is_holder(it) || is_bytes(it)) {
        record::forget_type(address);
    }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_malloc(address: usize, is_unset: bool) {
    if let Some(block) = Block::starting_at(address) {
        block.with_origin(Origin { form: Form::Malloc, ..block.origin() });
        if is_unset {
            make_unset(address, block.size());
        }
    }
}

/// Before the destructor. `ty` is absent for `void` and for an incomplete class.
#[unsafe(no_mangle)]
extern "C" fn __glassc_delete(address: usize, ty: Option<&'static Type>, is_array: bool, is_virtual: bool) {
    let Some(block) = Block::near(address).filter(|_| is_enabled(parts::MEMORY)) else { return };
    let origin = block.origin();
    if block.is_freed() {
        return bad_free(address);
    } else if origin.ty == ty && origin.form == if is_array { Form::NewArray } else { Form::New } {
        return;
    }
    let (object, written) = (block.object(), if is_array { "delete[]" } else { "delete" });
    if origin.form == Form::Malloc && address == block.start() && !is_enabled(parts::REPLACES_NEW) && !is_virtual {
        return mismatch(&object, "malloc", "free", written).raise();
    }
    let first = subobjects::outermost(&object, block.start() + object.offset);
    let (Some(first), Some(ty), Form::New | Form::NewArray) = (first, ty, origin.form) else { return };
    let is_base = first.has_base(ty, address);
    let fault = match (origin.form, is_array) {
        _ if !is_base && (address != first.address || !is_same(first.ty, ty)) => return,
        (Form::New, true) => mismatch(&object, "new", "delete", written),
        (Form::NewArray, false) => mismatch(&object, "new[]", "delete[]", written),
        _ if !is_base || (is_virtual && !is_array) => return,
        _ => through_base(&object, ty, is_array),
    };
    fault.at(address).raise();
}

fn mismatch(object: &Object, made: &str, right: &str, written: &str) -> Fault {
    let message = format!("{} was made by {made}, so it needs {right}, not {written}", wording::name(object));
    with_origin(Fault::new(None, message), Some(object))
}

fn through_base(object: &Object, base: &Type, is_array: bool) -> Fault {
    let deleted = format!("{} is deleted through a pointer to its base {}", wording::name(object), base.name());
    let fault = match is_array {
        true => Fault::new(None, deleted).help("an array must be deleted as the type that it was made with"),
        false => Fault::new(None, deleted + ", whose destructor is not virtual")
            .help(format!("give {} a virtual destructor", base.name())),
    };
    Fault { topic: Topic::DeleteThroughBase, ..with_origin(fault, Some(object)) }
}

/// The user's own call of `free` or `realloc`.
#[unsafe(no_mangle)]
extern "C" fn __glassc_free(address: usize) {
    let block = Block::starting_at(address).filter(|_| is_enabled(parts::MEMORY) && !is_enabled(parts::REPLACES_NEW));
    match block.map(|block| (block.origin().form, block.object())) {
        Some((Form::New, object)) => mismatch(&object, "new", "delete", "free").at(address).raise(),
        Some((Form::NewArray, object)) => mismatch(&object, "new[]", "delete[]", "free").at(address).raise(),
        _ => {}
    }
}

/// No live block starts at the address.
#[cold]
pub fn bad_free(address: usize) {
    let fault = match record::object_near(address) {
        Some(object @ Object { storage: Storage::Heap(form), is_gone: true, .. }) if form != Form::Stack => {
            let verb = if matches!(form, Form::New | Form::NewArray) { "deleted" } else { "freed" };
            let fault = Fault::new(None, format!("{} is {verb} a second time", wording::name(&object)));
            let fault = fault.note(object.ended, format!("it was first {verb} here"));
            owners::with_sharing(with_origin(fault, Some(&object)), &object)
        }
        Some(object @ Object { storage: Storage::Heap(form), .. }) if form != Form::Stack => {
            let offset = address.wrapping_sub(object.address) as isize;
            let message = format!(
                "the pointer that is freed is not the start of {}, but {offset} bytes on",
                wording::name(&object)
            );
            with_origin(Fault::new(None, message), Some(&object))
        }
        Some(object) => {
            let what = object.ty.map_or("a variable".into(), a);
            let message =
                format!("{} is deleted or freed, but it is {what} that did not come from new", wording::name(&object));
            with_origin(Fault::new(None, message), Some(&object))
                .help("a variable is destroyed for you when its scope ends")
        }
        None if marks::is_filling(address) => {
            Fault::new(None, format!("{} frees a pointer that was never set", doer(None)))
        }
        None => Fault::new(None, format!("{} frees memory that did not come from new or malloc", doer(None))),
    };
    fault.at(address).raise();
}

//! Subscripts. An index must stay within its array, even if another object lies where it leads.

use alloc::format;
use core::cell::Cell;

use super::accesses::{Access, Intent};
use super::subobjects::{self, Subobject};
use super::{memory, wording};
use crate::fault::Fault;
use crate::parts;
use crate::record::heap::Block;
use crate::record::origins::Form;
use crate::record::{self, Object, Storage};
use crate::site::Site;
use crate::start::is_enabled;
use crate::types::{Kind, Type};

const REMEMBERED: usize = 128;
/// One site, as in an `operator[]`, may serve many arrays by turns. Those that lie this far apart are remembered apart.
const NEIGHBOURHOOD: usize = 256;

/// For the last sites, the array that the pointer was in. One that is out of date can hide a fault, but raise none.
pub struct Extents([Cell<(usize, usize)>; REMEMBERED]);

/// Of an array whose length the compiler knows.
#[unsafe(no_mangle)]
extern "C" fn __glassc_index(index: usize, length: usize, site: Option<&'static Site>) -> usize {
    #[cold]
    extern "C" fn refuse(index: usize, length: usize, site: Option<&'static Site>) -> usize {
        let declaration = site.and_then(Site::declaration);
        let array = declaration.map_or("its array".into(), |_| wording::doer(declaration));
        bad_index(site, index, length, &array).note(declaration, format!("{array} is declared here")).raise();
        index
    }
    if index < length { index } else { refuse(index, length, site) }
}

pub fn bad_index(site: Option<&'static Site>, index: usize, length: usize, array: &str) -> Fault {
    let side = if (index as isize) < 0 { "before the start" } else { "past the end" };
    let content = if length == 0 { "is empty".into() } else { format!("has {}", wording::counted(length, "element")) };
    Fault::new(site, format!("the index {} is {side} of {array}, which {content}", index as isize))
}

/// `first + index`, for an element that is used. `class` is its type, if that is a class of the user's.
#[unsafe(no_mangle)]
extern "C" fn __glassc_element(
    first: usize,
    index: usize,
    size: usize,
    class: Option<&'static Type>,
    site: &'static Site,
) -> usize {
    let address = first.wrapping_add(index.wrapping_mul(size));
    let (start, length) = extent_of(site, first).get();
    if index == 0 || (first.wrapping_sub(start) < length && address.wrapping_sub(start) < length) {
        return address;
    }
    find_extent(first, address, size, class, site)
}

#[inline(always)]
fn extent_of(site: &Site, first: usize) -> &'static Cell<(usize, usize)> {
    let place = (first / NEIGHBOURHOOD).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (usize::BITS - REMEMBERED.ilog2());
    &memory().extents.0[(site as *const Site as usize / size_of::<Site>() + place) % REMEMBERED]
}

#[inline(never)]
extern "C" fn find_extent(
    first: usize,
    address: usize,
    size: usize,
    class: Option<&'static Type>,
    site: &'static Site,
) -> usize {
    // The rows of a matrix are many blocks, so this is the case to be quick in.
    let is_flat = |block: &Block| block.origin().ty.is_none_or(|ty| ty.size == size);
    let bytes = match Block::near(first).filter(|block| block.holds(address, size) && is_flat(block)) {
        Some(block) => block.start()..block.start() + block.size(),
        None => match record::object_near(first).filter(|it| !it.is_gone && it.holds(first, 0)) {
            Some(object) => {
                examine(&object, first, Access { address, size, site: Some(site), intent: Intent::Pass(None) }, class)
            }
            None => first.min(address)..first.max(address).saturating_add(size),
        },
    };
    extent_of(site, first).set((bytes.start, bytes.len()));
    address
}

/// Gives the bytes of the array that `first` points into.
fn examine(object: &Object, first: usize, access: Access, class: Option<&Type>) -> core::ops::Range<usize> {
    let Access { address, size, .. } = access;
    let whole = object.address..object.end();
    // A pointer to the start of an array may be the end of the one before.
    let may_be_end_of_another = |start: usize| first == start && address < first;
    if !is_enabled(parts::MEMORY)
        || (matches!(object.storage, Storage::Static) && may_be_end_of_another(object.address))
    {
        return 0..0;
    }
    let innermost = object
        .ty
        .and_then(|ty| core::iter::successors(Some(ty), |it| it.element.filter(|_| it.kind == Kind::Array)).last());
    let holders =
        if innermost.is_some_and(|ty| ty.size > size) { subobjects::holding(object, first) } else { [].into() };
    let is_in_new_array = matches!(object.storage, Storage::Heap(Form::NewArray));
    for (position, element) in holders.iter().enumerate() {
        let is_element = if position == 0 { is_in_new_array } else { element.part.is_none() };
        if let Some(class) =
            class.filter(|class| is_element && element.ty.size != size && element.has_base(class, first))
        {
            wording::with_origin(wrong_stride(access, element.ty, class), Some(object)).raise();
            return whole;
        }
    }
    // Bytes may be read across members, and the last member may have been allocated longer than it is declared.
    let is_its_array = |it: &&Subobject| it.member_name().is_some() && it.ty.kind == Kind::Array && it.ty.count > 1;
    let is_same_element =
        |_: &&Subobject| size > 1 && holders.last().is_some_and(|it| it.ty.size == size || class.is_some());
    match holders
        .iter()
        .rev()
        .find(is_its_array)
        .filter(is_same_element)
        .filter(|it| class.is_none_or(|class| it.ty.element == Some(class)))
    {
        Some(array) if may_be_end_of_another(array.address) => 0..0,
        Some(array) => {
            if !(array.address..array.end()).contains(&address) {
                outside_member(access, array, object).raise();
            }
            array.address..array.end()
        }
        None => {
            if !object.holds(address, 1) {
                wording::misses(access, object).raise();
            }
            whole
        }
    }
}

pub fn outside_member(access: Access, array: &Subobject, object: &Object) -> Fault {
    let name = array.member_name().unwrap_or_default();
    let fault = wording::beside(access, &format!("the member '{name}'"), array.address..array.end(), array.ty.element)
        .note(array.part.and_then(|part| part.declaration), format!("'{name}' is declared here"));
    wording::with_origin(fault, Some(object))
}

fn wrong_stride(access: Access, element: &Type, class: &Type) -> Fault {
    let (who, derived, base) = (wording::doer(access.site), element.name(), class.name());
    let steps = format!("it steps by {} bytes, and the elements lie {} apart", class.size, element.size);
    Fault::new(
        access.site,
        format!("{who} indexes an array of {derived} through a pointer to its base {base}: {steps}"),
    )
    .help("an array of derived objects is no array of their bases; use an array of pointers")
    .at(access.address)
}

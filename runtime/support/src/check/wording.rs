//! How objects are named, and the faults of an access.

use alloc::format;
use alloc::string::String;

use super::accesses::{Access, Intent};
use super::history::{self, Deed};
use super::owners;
use super::subobjects::{self, Subobject};
use crate::fault::Fault;
use crate::record::origins::Form;
use crate::record::{self, Object, Storage, frames, marks};
use crate::site::Site;
use crate::types::{Kind, Type};

pub fn a(ty: &Type) -> String {
    let article = if ty.name().starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O']) { "an" } else { "a" };
    format!("{article} {}", ty.name())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The user's expression that does something, itself or through the library.
pub fn doer(site: Option<&'static Site>) -> String {
    site.or_else(frames::here).map_or("the library".into(), |site| match site.text() {
        text if text.len() > 1 || text.starts_with(char::is_alphanumeric) => format!("'{}'", text.trim_end()),
        _ => "a destructor that runs here".into(),
    })
}

/// The pointer or container that the user's expression goes through.
pub fn subject(site: Option<&'static Site>, otherwise: &str) -> String {
    site.or_else(frames::here).and_then(Site::subject).map_or(otherwise.into(), |text| format!("'{text}'"))
}

pub fn name(object: &Object) -> String {
    match (object.storage, object.ty) {
        _ if !object.name.is_empty() => format!("'{}'", object.name),
        (Storage::Heap(Form::NewArray), Some(ty)) => {
            format!("an array of {} {}", (object.size - object.offset) / ty.size.max(1), ty.name())
        }
        (Storage::Heap(Form::New), Some(ty)) => a(ty),
        (Storage::Heap(Form::Elements), Some(ty)) if object.offset != 0 => a(ty),
        (Storage::Heap(Form::Stack), _) => "an array of variable length".into(),
        (Storage::Heap(Form::Library | Form::Elements), _) => "the storage of a container or string".into(),
        (Storage::Heap(_), _) => format!("a block of {}", counted(object.size, "byte")),
        (_, Some(ty)) => format!("a temporary {}", ty.name()),
        (_, None) => "a temporary".into(),
    }
}

/// Adds where the object comes from.
pub fn with_origin(fault: Fault, object: Option<&Object>) -> Fault {
    match object {
        None => fault,
        Some(object) if !object.name.is_empty() => {
            fault.note(object.made, format!("'{}' is declared here", object.name))
        }
        Some(object @ Object { storage: Storage::Heap(_), .. }) => fault.note(object.made, "it was allocated here"),
        Some(object) => fault.note(object.made, "the temporary was made here"),
    }
}

fn verb(intent: Intent) -> &'static str {
    match intent {
        Intent::Use | Intent::Read => "reads",
        Intent::Write | Intent::Update => "writes to",
        Intent::Pass(_) => "uses",
    }
}

pub fn impossible(access: Access) -> Fault {
    let (who, pointer) = (doer(access.site), access.site.and_then(Site::subject));
    let what = match access.address {
        ..marks::NULL_REACH => "is null",
        address if marks::is_filling(address) => "was never set",
        _ => "points to no memory",
    };
    let message = match pointer {
        Some(pointer) => format!("{who} goes through the pointer '{pointer}', which {what}"),
        None => format!("{who} goes through a pointer that {what}"),
    };
    Fault::new(access.site, message).at(access.address)
}

/// The access is to an object that has gone, or beside one.
pub fn misses(access: Access, object: &Object) -> Fault {
    if object.is_gone { gone(access, object) } else { with_origin(overrun(access, object), Some(object)) }
        .at(access.address)
}

fn overrun(access: Access, object: &Object) -> Fault {
    let is_array = matches!(object.storage, Storage::Heap(Form::NewArray));
    let element =
        object.ty.and_then(|ty| if is_array { Some(ty) } else { ty.element.filter(|_| ty.kind == Kind::Array) });
    beside(access, &name(object), object.address + object.offset..object.end(), element)
}

/// An access that leaves an object, or the array that a pointer points into.
pub fn beside(access: Access, name: &str, bytes: core::ops::Range<usize>, element: Option<&Type>) -> Fault {
    let (who, offset) = (doer(access.site), access.address.wrapping_sub(bytes.start) as isize);
    let side = if offset < 0 { "before the start" } else { "past the end" };
    let verb = match access.intent {
        Intent::Use | Intent::Read => "reads",
        Intent::Write | Intent::Update => "writes",
        Intent::Pass(_) => "reaches",
    };
    let size = bytes.len();
    let message = match element.map(|element| element.size.max(1)) {
        Some(stride) if access.size <= stride && size > 0 => {
            let (index, last) = (offset.div_euclid(stride as isize), size / stride - 1);
            format!("{who} {verb} {side} of {name}: it is at index {index}, and the last is {last}")
        }
        _ => {
            let (length, size) = (counted(access.size, "byte"), counted(size, "byte"));
            format!("{who} {verb} {side} of {name}: {length} at offset {offset}, where there is room for {size}")
        }
    };
    Fault::new(access.site, message).at(access.address)
}

fn gone(access: Access, object: &Object) -> Fault {
    let fault = |how: &str| {
        let what = match (object.storage, access.intent) {
            // Unchecked code has made it, so only its use tells what it is.
            (Storage::Heap(Form::Library), Intent::Pass(Some(ty))) if ty.is_users() => a(ty),
            _ => name(object),
        };
        let who = doer(access.site);
        Fault::new(
            access.site,
            if who == what {
                format!("{what} is used {how}")
            } else {
                format!("{who} {} {what} {how}", verb(access.intent))
            },
        )
    };
    let fault = match (object.storage, object.ended) {
        (Storage::Heap(Form::Library | Form::Elements), ended) => fault("after it has been freed")
            .note(ended, "it was freed here")
            .help("a pointer, reference, view or iterator dangles once the owner grows, erases or is destroyed"),
        (Storage::Heap(Form::Stack), _) => fault("whose scope has ended"),
        (Storage::Heap(Form::Malloc), ended) => fault("that was freed").note(ended, "it was freed here"),
        (Storage::Heap(_), ended) => fault("that was deleted").note(ended, "it was deleted here"),
        (Storage::Stack(function), None) => fault(&format!("after {} has returned", function.name()))
            .help("a local does not outlive its function: return or capture a copy, not a pointer or a reference"),
        (_, ended) if object.name.is_empty() => fault("that no longer exists")
            .note(ended, "it was destroyed at the end of this")
            .help("a temporary lasts until the end of its statement: keep it in a variable"),
        (_, ended) => fault("after its scope has ended").note(ended, "its scope ended here"),
    };
    owners::with_sharing(with_origin(fault, Some(object)), object)
}

pub fn unset(access: Access) -> Fault {
    let Access { address, site, .. } = access;
    let message = match site {
        Some(_) if access.intent == Intent::Update => format!("{} builds on a value that was never set", doer(site)),
        Some(_) => format!("{} is used, but was never given a value", doer(site)),
        None => format!("{} uses a value that was never set", doer(site)),
    };
    let (mut fault, object) = (Fault::new(site, message).at(address), record::object_at(address));
    let declaration = site
        .and_then(Site::declaration)
        .filter(|&it| !object.is_some_and(|object| object.made.is_some_and(|made| core::ptr::eq(made, it))));
    fault = fault.note(declaration, format!("{} is declared here, without a value", doer(declaration)));
    let holds = |event: &history::Event| {
        let parts = event.ty.into_iter().flat_map(|ty| Subobject { address: event.address, ty, part: None }.parts());
        parts.into_iter().any(|part| part.ty.kind != Kind::Class && (part.address..part.end()).contains(&address))
    };
    if let Some(constructor) = history::latest(Deed::LeftUnset, holds) {
        fault = fault.note(constructor.site, "this constructor does not set it");
    } else if let Some(function) = frames::frames().next().map(|frame| frame.function)
        && object.is_some_and(|it| {
            subobjects::holding(&it, address).iter().any(|part| is_constructor(function.name(), part.ty))
        })
    {
        fault =
            fault.help("members are initialised in the order of their declarations, whatever the order of the list");
    }
    with_origin(fault, object.as_ref())
}

fn is_constructor(function: &str, class: &Type) -> bool {
    let own_name = function.strip_prefix(class.name()).and_then(|rest| rest.strip_prefix("::")?.split('(').next());
    own_name.is_some_and(|name| class.name().split('<').next().is_some_and(|class| class.ends_with(name)))
}

/// A variable that stays in a register has a flag of its own.
#[unsafe(no_mangle)]
extern "C" fn __glassc_never_set(site: Option<&'static Site>, is_update: bool) {
    unset(Access { address: 0, size: 0, site, intent: if is_update { Intent::Update } else { Intent::Use } }).raise();
}

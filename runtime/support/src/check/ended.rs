//! Objects that may no longer be used, though their storage is still there: after a call of their destructor, the value
//! of an `optional` that was reset, and iterators that `erase` has made invalid. Any write to them, by any code, starts
//! something new.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use core::sync::atomic::{AtomicBool, Ordering};

use super::accesses::Access;
use super::wording::{a, doer, with_origin};
use crate::fault::{Fault, Topic};
use crate::lock::Lock;
use crate::record::{self, frames, marks};
use crate::site::Site;
use crate::system;
use crate::types::Type;

const MOST_REMEMBERED: usize = 1024;

#[derive(Clone, Copy)]
pub struct Ended {
    pub ty: &'static Type,
    cause: Cause,
    site: Option<&'static Site>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Destructor,
    Reset,
    Erase,
}

/// With the bytes that it had then.
type Remains = (Ended, Box<[u8]>);

static ENDED: Lock<BTreeMap<usize, Remains>> = Lock::new(BTreeMap::new());
static IS_ANY: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
extern "C" fn __glassc_destroyed(address: usize, size: usize, ty: &'static Type) {
    remember(address, size, ty, Cause::Destructor);
}

/// After a call that may have emptied an `optional`. Its flag is remembered too, since unchecked code may put the same
/// value back.
#[unsafe(no_mangle)]
extern "C" fn __glassc_reset(address: usize, optional: &'static Type) {
    // SAFETY: the flag follows the value.
    let is_empty = |value: &&Type| unsafe { system::load::<u8>(address + value.size) } == 0;
    // Nothing would tell when the machine's stack is used again.
    if let Some(value) = optional.element.filter(is_empty).filter(|_| record::object_at(address).is_some()) {
        remember(address, value.size + 1, value, Cause::Reset);
    }
}

pub fn remember(address: usize, size: usize, ty: &'static Type, cause: Cause) {
    forget(address, size);
    // SAFETY: the object has just been used.
    let bytes = unsafe { system::bytes(address, size) }.into();
    ENDED.with(|ended| {
        if ended.len() == MOST_REMEMBERED {
            ended.pop_first();
        }
        ended.insert(address, (Ended { ty, cause, site: frames::here() }, bytes));
    });
    IS_ANY.store(true, Ordering::Relaxed);
    marks::suspect(address, size);
}

#[inline]
pub fn forget(address: usize, size: usize) {
    if IS_ANY.load(Ordering::Relaxed) {
        ENDED.with(|ended| {
            while let Some((&start, (_, bytes))) = ended.range(..address + size).next_back()
                && start + bytes.len() > address
            {
                ended.remove(&start);
            }
            IS_ANY.store(!ended.is_empty(), Ordering::Relaxed);
        });
    }
}

/// # Safety
/// The address is readable.
pub unsafe fn at(address: usize) -> Option<Ended> {
    IS_ANY.load(Ordering::Relaxed).then(|| {
        ENDED.with(|ended| {
            let (&start, (entry, bytes)) = ended.range(..=address).next_back()?;
            let is_intact = || {
                marks::all_have(start, bytes.len(), marks::SUSPECT)
                    && **bytes == *unsafe { system::bytes(start, bytes.len()) }
            };
            (address < start + bytes.len().min(entry.ty.size) && is_intact()).then_some(*entry)
        })
    })?
}

impl Ended {
    pub fn fault(self, access: Access) -> Fault {
        let who = doer(access.site);
        if self.cause == Cause::Erase {
            return Fault::new(access.site, format!("{who} uses an iterator that erase has made invalid"))
                .note(self.site, "erase moved the elements here")
                .help("go on with the iterator that erase returns: 'it = v.erase(it)'")
                .at(access.address);
        } else if self.cause == Cause::Reset {
            let fault = Fault::new(access.site, format!("{who} uses {} that its optional no longer holds", a(self.ty)))
                .note(self.site, "the optional was emptied here");
            return with_origin(fault.at(access.address), record::object_at(access.address).as_ref());
        }
        let fault = Fault::new(access.site, format!("{who} uses {} that has already been destroyed", a(self.ty)))
            .note(self.site, "its destructor was called here")
            .help("a destructor is called for you, when the scope ends or by 'delete'")
            .at(access.address);
        Fault { topic: Topic::UseAfterDestructor, ..with_origin(fault, record::object_at(access.address).as_ref()) }
    }
}

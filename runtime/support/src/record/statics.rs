//! The user's variables of static storage duration.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::frames::Variable;
use super::{Object, Storage, marks};
use crate::lock::Lock;
use crate::types::Type;

static STATICS: Lock<BTreeMap<usize, (Object, usize)>> = Lock::new(BTreeMap::new());

/// `gap` bytes after it are no other object's.
#[unsafe(no_mangle)]
extern "C" fn __glassc_static(address: usize, variable: &'static Variable, ty: Option<&'static Type>, gap: usize) {
    let object = variable.object(address, ty, Storage::Static);
    marks::suspect(object.end(), gap);
    STATICS.with(|statics| statics.insert(address, (object, gap)));
}

pub fn count() -> usize {
    STATICS.with(|statics| statics.len())
}

/// In the order of their addresses.
pub fn all() -> Vec<Object> {
    STATICS.with(|statics| statics.values().map(|&(object, _)| object).collect())
}

pub(super) fn near(address: usize) -> Option<Object> {
    let (object, gap) = STATICS.with(|statics| statics.range(..=address).next_back().map(|(_, &entry)| entry))?;
    (address < object.end() + gap).then_some(object)
}

pub fn forget_type(address: usize) {
    STATICS.with(|statics| statics.range_mut(..=address).next_back().map(|(_, (object, _))| object.ty = None));
}

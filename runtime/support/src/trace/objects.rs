//! The names of the objects of the user's classes, and of their bases and members: `Car#2.engine`. The record knows
//! storage; an address and a class together tell an object within it.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::names;
use crate::record::frames;
use crate::site::Site;
use crate::types::{Role, Type};

/// How many of the objects before an address are asked whether they hold it.
const NEIGHBOURS: usize = 32;

pub type Key = (usize, usize);

#[derive(Default)]
pub struct Objects {
    by_address: BTreeMap<Key, Object>,
    /// Those that were never destroyed, and whose storage has been used again.
    overwritten: Vec<Object>,
    count: usize,
    /// By the name of the class, which several local classes may share.
    instances: BTreeMap<&'static str, usize>,
    /// The names given to `--trace`, and whether the program has such a class.
    pub wanted: BTreeMap<&'static str, bool>,
}

#[derive(Clone)]
pub struct Object {
    pub address: usize,
    pub ty: &'static Type,
    pub whole: Whole,
    /// What follows the whole's name: `::Motor`, `.engine`.
    pub path: Rc<str>,
    /// Nothing for a complete object.
    pub role: Option<Role>,
    /// The variable that a complete object is, if it is one.
    pub label: Option<Rc<str>>,
    pub life: Life,
    pub site: Option<&'static Site>,
    pub sequence: usize,
    pub is_shown: bool,
    pub must_end: bool,
    pub is_on_heap: bool,
}

#[derive(Clone)]
pub struct Whole {
    pub address: usize,
    pub ty: &'static Type,
    /// `Car#2`
    pub name: Rc<str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    /// Something else is about to build it.
    Reserved,
    Building,
    Alive,
    Dead,
}

impl Object {
    pub fn key(&self) -> Key {
        (self.address, self.ty.identity())
    }

    pub fn name(&self) -> String {
        format!("{}{}", self.whole.name, self.path)
    }

    pub fn is_leaked(&self) -> bool {
        self.role.is_none() && self.must_end && matches!(self.life, Life::Alive | Life::Reserved)
    }
}

impl Objects {
    pub fn is_selected(&self, ty: &Type) -> bool {
        self.wanted.is_empty() || self.wanted.keys().any(|wanted| names::is_name_of(wanted, ty.name()))
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Object> {
        self.by_address.get_mut(&key)
    }

    /// An object whose life began unseen, such as a constant or a copy of bytes, gets its name when it is first met.
    pub fn known(&mut self, address: usize, ty: &'static Type) -> Option<Object> {
        (address != 0).then(|| self.find(address, ty).unwrap_or_else(|| self.add_whole(address, ty, None).clone()))
    }

    pub fn find(&self, address: usize, ty: &'static Type) -> Option<Object> {
        self.by_address.get(&(address, ty.identity())).cloned().or_else(|| {
            self.wholes_around(address).find_map(|whole| {
                let steps = names::steps_to(whole.ty, address - whole.address, ty)?;
                let is_shown = self.is_selected(whole.ty) || steps.iter().any(|step| self.is_selected(step.ty));
                let (path, role) = (names::path(&steps).into(), steps.iter().rev().find_map(|step| step.role));
                let outer = self.by_address.get(&(whole.address, whole.ty.identity()))?;
                Some(Object {
                    address,
                    ty,
                    path,
                    role: role.or(Some(Role::Member)),
                    label: None,
                    is_shown,
                    must_end: false,
                    ..outer.clone()
                })
            })
        })
    }

    /// The innermost first.
    pub fn wholes_around(&self, address: usize) -> impl Iterator<Item = &Whole> {
        let before = self.by_address.range(..=(address, usize::MAX)).rev().take(NEIGHBOURS);
        before.map(|(_, object)| &object.whole).filter(move |whole| address - whole.address < whole.ty.size)
    }

    pub fn put(&mut self, object: Object) -> &mut Object {
        self.by_address.entry(object.key()).insert_entry(object).into_mut()
    }

    /// A complete object, which ends whatever lay in its place but did not hold it.
    pub fn begin(&mut self, address: usize, ty: &'static Type, label: Option<Rc<str>>) -> &mut Object {
        let place = (address, 0)..(address.saturating_add(ty.size), 0);
        let ended = self.by_address.extract_if(place, |_, old| !old.ty.contains(ty) || old.life == Life::Dead);
        self.overwritten.extend(ended.map(|(_, old)| old).filter(Object::is_leaked));
        self.add_whole(address, ty, label)
    }

    fn add_whole(&mut self, address: usize, ty: &'static Type, label: Option<Rc<str>>) -> &mut Object {
        let number = self.instances.entry(ty.name()).or_default();
        (*number, self.count) = (*number + 1, self.count + 1);
        let whole = Whole { address, ty, name: format!("{}#{number}", ty.name()).into() };
        self.put(Object {
            address,
            ty,
            whole,
            path: Rc::default(),
            role: None,
            label,
            life: Life::Alive,
            site: frames::here(),
            sequence: self.count,
            is_shown: self.is_selected(ty),
            must_end: false,
            is_on_heap: false,
        })
    }

    /// In the order of their births.
    pub fn leaked(&self) -> Vec<Object> {
        let mut leaked: Vec<_> =
            self.by_address.values().chain(&self.overwritten).filter(|it| it.is_leaked()).cloned().collect();
        leaked.sort_unstable_by_key(|object| object.sequence);
        leaked
    }
}

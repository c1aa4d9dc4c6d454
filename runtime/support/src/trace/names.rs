//! Words for objects and for places in memory, and the sentences that they go into.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::event::Subject;
use super::objects::Object;
use super::{Event, Trace};
use crate::kinds::{DETAIL, OTHER, OTHER_VALUE, SUBJECT, SUBJECT_VALUE, TEMPORARY};
use crate::record::{self, frames};
use crate::types::{Kind, Role, Type};
use crate::value::{self, Live, shapes};

/// How far a place is looked for among the calls under way, and the elements of their containers.
const NEAREST_CALLS: usize = 4;
const FIRST_ELEMENTS: usize = 100;

/// Whether `wanted` is the name of the class or the coroutine, with or without its scopes and its template arguments.
pub fn is_name_of(wanted: &str, class: &str) -> bool {
    let scopes = class.split('<').next().unwrap_or_default().rmatch_indices("::").map(|(at, _)| at + 2);
    let mut rests = scopes.chain([0]).filter_map(|start| class[start..].strip_prefix(wanted));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['<', '(']))
}

/// From an object to one of its bases, members or elements.
pub struct Step {
    pub ty: &'static Type,
    /// Nothing for an element.
    pub role: Option<Role>,
    name: &'static str,
    index: usize,
}

/// The way to the `target` at an offset in a complete object.
pub fn steps_to(outer: &Type, offset: usize, target: &Type) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    descend(outer, offset, target, true, &mut steps).then_some(steps)
}

fn descend(outer: &Type, offset: usize, target: &Type, is_complete: bool, steps: &mut Vec<Step>) -> bool {
    if offset >= outer.size || outer == target {
        return offset == 0 && outer == target;
    }
    let mut enter = |step: Step, offset| {
        let (ty, is_base) = (step.ty, matches!(step.role, Some(Role::Base | Role::VirtualBase)));
        steps.push(step);
        descend(ty, offset, target, !is_base, steps) || steps.pop().is_none()
    };
    match (outer.kind, outer.element) {
        (Kind::Array, Some(ty)) => enter(Step { ty, role: None, name: "", index: offset / ty.size }, offset % ty.size),
        (Kind::Class | Kind::Union, _) => {
            let mut parts = outer
                .parts()
                .iter()
                .filter(|part| part.offset <= offset && (is_complete || part.role != Role::VirtualBase));
            parts.any(|part| {
                enter(Step { ty: part.ty, role: Some(part.role), name: part.name(), index: 0 }, offset - part.offset)
            })
        }
        _ => false,
    }
}

/// `::Motor.coils[2]`
pub fn path(steps: &[Step]) -> String {
    let word = |step: &Step| match step.role {
        None => format!("[{}]", step.index),
        Some(Role::Member) if step.name.is_empty() || step.name.starts_with('[') => step.name.into(),
        Some(Role::Member) => format!(".{}", step.name),
        Some(_) => format!("::{}", step.name),
    };
    steps.iter().map(word).collect()
}

/// As the source would reach it from `name`, an object at `start`: `pets[0]`, `list.head`.
fn expression(name: &str, start: usize, outer: &Type, address: usize, ty: &Type) -> Option<String> {
    if let Some(mut steps) = steps_to(outer, address.wrapping_sub(start), ty) {
        steps.retain(|step| matches!(step.role, None | Some(Role::Member)));
        return Some(format!("{name}{}", path(&steps)));
    }
    if outer.is_users() {
        let mut members = outer.parts().iter().filter(|part| part.role == Role::Member);
        return members
            .find_map(|it| expression(&format!("{name}.{}", it.name()), start + it.offset, it.ty, address, ty));
    }
    let element = outer.element.filter(|_| matches!(outer.kind, Kind::Vector | Kind::Deque))?;
    let contents = shapes::contents(&Live, start, outer, FIRST_ELEMENTS)?;
    let (index, first) = contents
        .elements(element)
        .take(FIRST_ELEMENTS)
        .enumerate()
        .find(|&(_, first)| address.wrapping_sub(first) < element.size)?;
    expression(&format!("{name}[{index}]"), first, element, address, ty)
}

impl Trace {
    /// `'owner'`, `'pets[0]'`, `Node#1.next`, `a temporary`
    pub(super) fn place(&self, address: usize, ty: &Type) -> Option<String> {
        let storage = record::object_at(address);
        let variables = frames::frames().take(NEAREST_CALLS).flat_map(|frame| frame.variables());
        let mut named = variables.chain(storage).filter(|variable| !matches!(variable.name, "" | "this"));
        let in_variable =
            named.find_map(|variable| expression(variable.name, variable.address, variable.ty?, address, ty));
        let in_object =
            || self.objects.wholes_around(address).find_map(|it| expression(&it.name, it.address, it.ty, address, ty));
        let is_temporary = storage.is_some_and(|storage| matches!(storage.storage, record::Storage::Stack(_)));
        in_variable
            .map(|text| format!("'{text}'"))
            .or_else(in_object)
            .or_else(|| is_temporary.then(|| TEMPORARY.into()))
    }

    pub(super) fn name_or_value(&self, address: usize, ty: &'static Type) -> String {
        let known = self.objects.find(address, ty).filter(|_| ty.is_users());
        known.map_or_else(|| self.value(address, ty), |object| object.name())
    }

    /// `{id = 404, next = &Node#2}`
    pub(super) fn value(&self, address: usize, ty: &Type) -> String {
        value::text(&Live, address, ty, &|target, pointee| match record::object_at(target) {
            Some(storage) if storage.is_gone => Some("(gone)".into()),
            Some(storage) if !storage.name.is_empty() => {
                expression(storage.name, storage.address, storage.ty?, target, pointee)
            }
            _ if pointee.kind == Kind::Opaque => self
                .objects
                .wholes_around(target)
                .find(|whole| whole.address == target)
                .map(|it| String::from(&*it.name)),
            storage => self.objects.find(target, pointee).map(|object| object.name()).or_else(|| {
                let block = storage.filter(|block| block.address + block.offset == target)?;
                let count = (block.size - block.offset).checked_div(pointee.size)?;
                Some(if count > 1 { pointee.array_name(count) } else { pointee.name().into() })
            }),
        })
    }

    /// Tells an event, if it concerns an object that the trace covers.
    pub(super) fn narrate(
        &mut self,
        kind: &'static str,
        pattern: &str,
        subject: Option<Object>,
        other: Option<Object>,
        detail: &str,
    ) {
        if subject.iter().chain(&other).any(|object| object.is_shown) && self.is_heard() {
            let event = self.event(kind, pattern, subject.as_ref(), other.as_ref(), detail);
            self.say(event);
        }
        self.thread().is_in_library = false;
    }

    pub(super) fn event(
        &self,
        kind: &'static str,
        pattern: &str,
        subject: Option<&Object>,
        other: Option<&Object>,
        detail: &str,
    ) -> Event {
        let name = |object: Option<&Object>| match object {
            Some(object @ Object { label: Some(label), .. }) => format!("{} ({label})", object.name()),
            _ => object.map_or("null".into(), Object::name),
        };
        // A base's value has been told with that of the whole.
        let value = |object: Option<&Object>| {
            let object = object.filter(|object| matches!(object.role, None | Some(Role::Member)));
            let text = object.map(|object| self.value(object.address, object.ty)).filter(|text| text != "{}");
            text.map_or(String::new(), |text| format!(" {text}"))
        };
        let mut text = String::new();
        for character in pattern.chars() {
            match character {
                SUBJECT => text += &name(subject),
                OTHER => text += &name(other),
                SUBJECT_VALUE => text += &value(subject),
                OTHER_VALUE => text += &value(other),
                DETAIL => text += detail,
                _ => text.push(character),
            }
        }
        let about = subject.into_iter().chain(other).map(|object| (object.address, Some(object.ty))).collect();
        let subject = subject.map(|Object { address, ty, whole, .. }| Subject {
            name: whole.name.clone(),
            class: whole.ty,
            part: ty,
            offset: address - whole.address,
        });
        Event { subject, about, ..Event::new(kind, text) }
    }
}

/// `a`, `a and b`, `a, b and c`
pub fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

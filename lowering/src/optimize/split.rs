//! Scalar replacement: a small object whose address goes nowhere becomes one local for each member.
//!
//! ```text
//! Point p = *q;           p_x = q->x; p_y = q->y;
//! p.x += 1;               p_x = p_x + 1;
//! draw(p);                p.x = p_x; p.y = p_y; draw(p);
//! ```
//!
//! As the last line shows, the object itself stays as a staging place for wherever it is needed whole.
//!
//! Invariant: every access to the object is seen, and takes whole members. Its padding is lost, so an object is split
//! only if that is never copied other than as part of the declared type.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::context::Context;
use super::flat::{self, Locals, as_assignment, assignment};
use super::memory::{Base, Location, Memory, is_punned, part_at, place_at};
use crate::ir::{
    Block, Body, Expr, ExprKind, FieldRole, FloatKind, Intrinsic, Local, LocalId, Place, PlaceKind, Span, Stmt,
    StmtKind, Type, TypeId, Visitor, VisitorMut,
};

const MEMBER_LIMIT: usize = 24;
const ARRAY_LIMIT: u64 = 4;

/// Remembers the objects that have become staging places, which must not be split again.
#[derive(Default)]
pub struct Splitter {
    done: EntitySet<LocalId>,
}

impl Splitter {
    /// Returns whether there was anything to split.
    pub fn split_objects(&mut self, memory: &Memory, body: &mut Body) -> bool {
        let context = memory.context;
        let mut objects = Objects::new();
        for (id, local) in &body.locals {
            let usage = memory.usage.locals[id];
            let is_in_memory = usage.is_address_taken || context.types.is_aggregate(local.ty);
            if is_in_memory && usage.mentions > 0 && !local.volatile && !self.done.contains(id) {
                objects[id] = Object::of(context, local.ty, body.parameters.contains(&id));
            }
        }
        if objects.values().all(Option::is_none) {
            return false;
        }
        Survey { memory, locals: &body.locals, objects: &mut objects }.block(&body.block);

        let mut changed = false;
        for (id, slot) in objects.iter_mut() {
            slot.take_if(|object| !object.is_worth_splitting(context, body.locals[id].ty));
            if let Some(object) = slot {
                object.make_locals(context, &mut body.locals, id);
                self.done.insert(id);
                changed = true;
            }
        }
        if changed {
            Rewriter::rewrite(memory, &objects, body);
        }
        changed
    }
}

type Objects = SecondaryMap<LocalId, Option<Object>>;

#[derive(Clone)]
struct Object {
    members: Vec<Member>,
    is_used_by_member: bool,
    is_needed_whole: bool,
}

/// A scalar somewhere within an object.
#[derive(Clone)]
struct Member {
    offset: u64,
    size: u64,
    ty: TypeId,
    /// The record and the field that name it.
    name: Option<(TypeId, u32)>,
    local: Option<LocalId>,
}

impl Object {
    fn of(context: Context, ty: TypeId, is_parameter: bool) -> Option<Self> {
        let mut object = Self { members: Vec::new(), is_used_by_member: false, is_needed_whole: is_parameter };
        object.add_members(context, ty, 0, None, true)?;
        Some(object)
    }

    fn add_members(
        &mut self,
        context: Context,
        ty: TypeId,
        offset: u64,
        name: Option<(TypeId, u32)>,
        is_complete: bool,
    ) -> Option<()> {
        let types = context.types;
        match types[ty] {
            Type::Array { element, length: length @ 1..=ARRAY_LIMIT } => (0..length).try_for_each(|index| {
                self.add_members(context, element, offset + index * types.size(element), name, true)
            }),
            Type::Array { .. } => None,
            Type::Record(record) => (0..).zip(&types[record].fields).try_for_each(|(index, field)| match field.role {
                _ if field.bits.is_some() => None,
                FieldRole::VirtualBase if !is_complete => Some(()),
                role => self.add_members(
                    context,
                    field.ty,
                    offset + field.offset,
                    Some((ty, index)),
                    role == FieldRole::Member,
                ),
            }),
            _ => {
                // The members of a union overlap, unless all but one are empty.
                let is_apart = self.members.last().is_none_or(|last| last.offset + last.size <= offset);
                self.members.push(Member { offset, size: types.size(ty), ty, name, local: None });
                (is_apart && self.members.len() <= MEMBER_LIMIT).then_some(())
            }
        }
    }

    /// An object that is only copied is best moved a word at a time.
    fn is_worth_splitting(&self, context: Context, ty: TypeId) -> bool {
        let words = context.types.size(ty).div_ceil(8).max(4);
        self.is_used_by_member || (!self.is_needed_whole && self.members.len() as u64 <= words)
    }

    fn make_locals(&mut self, context: Context, locals: &mut Locals, object: LocalId) {
        for member in &mut self.members {
            let name = match member.name {
                Some((record, index)) => format!("{}_{}", locals[object].name, context.types.field(record, index).name),
                None => locals[object].name.clone(),
            };
            // A member of an object need never have been given a value.
            let local = Local { may_be_unset: true, ..Local::new(name, member.ty, context.types) };
            member.local = Some(locals.push(local));
        }
    }

    fn member(&self, context: Context, offset: u64, ty: TypeId) -> Option<&Member> {
        self.members.iter().find(|member| member.offset == offset && context.have_same_bits(member.ty, ty))
    }

    fn members_within(&self, part: Part) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| (part.offset..part.end()).contains(&member.offset))
    }

    fn has_no_padding_in(&self, context: Context, part: Part) -> bool {
        let is_padded = |member: &Member| context.types[member.ty] == Type::Float(FloatKind::LongDouble);
        self.members_within(part).filter(|member| !is_padded(member)).map(|it| it.size).sum::<u64>() == part.size
    }

    fn is_cut_at(&self, offset: u64) -> bool {
        self.members.iter().any(|member| member.offset < offset && offset < member.offset + member.size)
    }
}

impl Member {
    fn place(&self) -> Place {
        Place::new(PlaceKind::Local(self.local.expect("locals are made before the rewriting")), self.ty)
    }
}

/// Some bytes of an object that may be split.
#[derive(Clone, Copy)]
struct Part {
    local: LocalId,
    offset: u64,
    size: u64,
}

impl Part {
    fn at(objects: &Objects, location: Location) -> Option<(Self, &Object)> {
        let Location { base: Base::Local(local), offset: Some(offset @ 0..), size } = location else { return None };
        Some((Self { local, offset: offset as u64, size }, objects[local].as_ref()?))
    }

    fn end(self) -> u64 {
        self.offset.saturating_add(self.size)
    }
}

/// A statement that copies bytes or zeroes them.
struct Transfer {
    to: Expr,
    /// `None` for zeros.
    from: Option<Expr>,
    size: u64,
}

impl Transfer {
    fn of(context: Context, stmt: &Stmt) -> Option<Self> {
        let StmtKind::Expr(expr) = &stmt.kind else { return None };
        match &expr.kind {
            ExprKind::Assign(to, value) if context.types.is_aggregate(to.ty) && !to.volatile => match &value.kind {
                ExprKind::Read(from) if !from.volatile => Some(Self {
                    to: context.address_of((**to).clone()),
                    from: Some(context.address_of(from.clone())),
                    size: context.types.size(to.ty),
                }),
                _ => None,
            },
            ExprKind::Intrinsic(intrinsic, arguments) => {
                let from = match intrinsic {
                    Intrinsic::MemoryCopy => Some(arguments[1].clone()),
                    Intrinsic::MemorySet if arguments[1].as_int() == Some(0) => None,
                    _ => return None,
                };
                Some(Self { size: arguments[2].as_int()? as u64, to: arguments[0].clone(), from })
            }
            _ => None,
        }
    }
}

/// Rules out the objects that are used in any way that the rewriter does not handle.
struct Survey<'a> {
    memory: &'a Memory<'a>,
    locals: &'a Locals,
    objects: &'a mut Objects,
}

impl Survey<'_> {
    /// Returns the object, if the bytes are whole members of one. Padding between them is dropped, which only a use as
    /// the declared type allows: to a `view` of any other, those bytes may be data.
    fn range(&mut self, location: Location, view: Option<TypeId>) -> Option<&mut Object> {
        let context = self.memory.context;
        let (part, object) = Part::at(self.objects, location)?;
        let is_clean = !object.is_cut_at(part.offset) && !object.is_cut_at(part.end());
        let is_as_declared = |ty| {
            let whole = flat::local_place(self.locals, part.local);
            part.size <= context.types.size(ty) && part_at(context, whole, part.offset, ty).is_some()
        };
        let keeps_all_data = object.has_no_padding_in(context, part) || view.is_some_and(is_as_declared);
        self.objects[part.local].as_mut().filter(|_| is_clean && keeps_all_data)
    }

    fn access(&mut self, place: &Place) {
        let context = self.memory.context;
        let location = self.memory.place(place);
        match (self.range(location, Some(place.ty)).filter(|_| !place.volatile), location.offset) {
            (Some(object), _) if context.types.is_aggregate(place.ty) => object.is_needed_whole = true,
            (Some(object), Some(offset)) if object.member(context, offset as u64, place.ty).is_some() => {
                object.is_used_by_member = true;
            }
            _ => self.place(place),
        }
    }
}

impl Visitor for Survey<'_> {
    fn stmt(&mut self, stmt: &Stmt) {
        let Some(transfer) = Transfer::of(self.memory.context, stmt) else { return stmt.walk(self) };
        for pointer in [&transfer.to].into_iter().chain(&transfer.from) {
            let view = if let ExprKind::Address(place) = &pointer.kind { Some(place.ty) } else { None };
            if self.range(self.memory.pointee(pointer).sized(transfer.size), view).is_none() {
                self.expr(pointer);
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Read(place) => self.access(place),
            ExprKind::Assign(place, value) => {
                self.access(place);
                self.expr(value);
            }
            _ => expr.walk(self),
        }
    }

    fn place(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(local) => self.objects[local] = None,
            _ => place.walk(self),
        }
    }
}

struct Rewriter<'a> {
    memory: &'a Memory<'a>,
    objects: &'a Objects,
    locals: &'a mut Locals,
    output: Block,
    span: Span,
}

impl<'a> Rewriter<'a> {
    fn rewrite(memory: &'a Memory<'a>, objects: &'a Objects, body: &'a mut Body) {
        let mut rewriter =
            Self { memory, objects, locals: &mut body.locals, output: Block::new(), span: Span::default() };
        for &parameter in &body.parameters {
            rewriter.unstage(&flat::local_place(rewriter.locals, parameter));
        }
        rewriter.block(&mut body.block);
        body.block.splice(..0, rewriter.output);
    }

    fn find(&self, place: &Place) -> Option<(Part, &'a Object)> {
        Part::at(self.objects, self.memory.place(place))
    }

    fn emit(&mut self, place: Place, value: Expr) {
        let value = value.cast(place.ty);
        self.output.push(assignment(place, value, self.span));
    }

    /// Where a member lies in the object itself.
    fn staging_place(&self, object: LocalId, member: &Member) -> Place {
        let context = self.memory.context;
        place_at(context, &context.address_of(flat::local_place(self.locals, object)), member.offset, member.ty)
    }

    fn stage(&mut self, part: Part, object: &Object) {
        object.members_within(part).for_each(|it| self.emit(self.staging_place(part.local, it), it.place().read()));
    }

    fn unstage(&mut self, place: &Place) {
        let Some((part, object)) = self.find(place) else { return };
        object.members_within(part).for_each(|it| self.emit(it.place(), self.staging_place(part.local, it).read()));
    }

    /// Returns whether the transfer involved a split object, and so has been replaced.
    fn transfer(&mut self, Transfer { to, from, size }: Transfer) -> bool {
        let context = self.memory.context;
        let find = |pointer| Part::at(self.objects, self.memory.pointee(pointer).sized(size));
        match (find(&to), from.as_ref().and_then(find), from.clone()) {
            (Some((part, object)), _, None) => object.members_within(part).for_each(|member| {
                let is_float = matches!(context.types[member.ty], Type::Float(_));
                self.emit(
                    member.place(),
                    Expr::new(if is_float { ExprKind::Float(0) } else { ExprKind::Int(0) }, member.ty),
                );
            }),
            (Some((part, object)), source, Some(from)) => {
                let twins: Option<Vec<_>> = source.and_then(|(from_part, from_object)| {
                    let twin =
                        |it: &Member| from_object.member(context, it.offset - part.offset + from_part.offset, it.ty);
                    object.members_within(part).map(twin).collect()
                });
                if let Some(twins) = twins {
                    object
                        .members_within(part)
                        .zip(twins)
                        .for_each(|(it, twin)| self.emit(it.place(), twin.place().read()));
                    return true;
                }
                source.into_iter().for_each(|(from_part, from_object)| self.stage(from_part, from_object));
                let from = self.pin(from);
                for member in object.members_within(part) {
                    self.emit(member.place(), place_at(context, &from, member.offset - part.offset, member.ty).read());
                }
            }
            (None, Some((part, object)), _) => {
                let to = self.pin(to);
                for member in object.members_within(part) {
                    self.emit(place_at(context, &to, member.offset - part.offset, member.ty), member.place().read());
                }
            }
            (None, None, _) => return false,
        }
        true
    }

    /// Evaluates a pointer once, since copying the first member may change what it is computed from.
    fn pin(&mut self, mut pointer: Expr) -> Expr {
        if self.memory.pointee(&pointer).is_exact() {
            return pointer;
        }
        let context = self.memory.context;
        let named_type = match &pointer.kind {
            ExprKind::Address(place) if !is_punned(context, place) => Some(place.ty),
            _ => None,
        };
        self.expr(&mut pointer);
        let ty = named_type.map_or(pointer.ty, |ty| context.pointer_to(ty));
        let pinned = flat::new_local(self.locals, context.types, "object".to_owned(), ty);
        self.emit(pinned.clone(), pointer);
        match named_type {
            Some(ty) => context.address_of(Place::new(PlaceKind::Deref(Box::new(pinned.read())), ty)),
            None => pinned.read(),
        }
    }
}

impl VisitorMut for Rewriter<'_> {
    fn block(&mut self, block: &mut Block) {
        let outer = std::mem::replace(&mut self.output, Block::with_capacity(block.len()));
        for mut stmt in block.drain(..) {
            self.span = stmt.span;
            if Transfer::of(self.memory.context, &stmt).is_some_and(|transfer| self.transfer(transfer)) {
                continue;
            }
            let types = self.memory.context.types;
            let written_whole = as_assignment(&stmt).map(|it| it.0).filter(|it| types.is_aggregate(it.ty)).cloned();
            stmt.walk_mut(self);
            self.output.push(stmt);
            written_whole.iter().for_each(|place| self.unstage(place));
        }
        *block = std::mem::replace(&mut self.output, outer);
    }

    fn expr(&mut self, expr: &mut Expr) {
        let context = self.memory.context;
        match &mut expr.kind {
            ExprKind::Read(place) if let Some((part, object)) = self.find(place) => {
                match object.member(context, part.offset, place.ty) {
                    Some(member) => *expr = member.place().read().cast(expr.ty),
                    None => self.stage(part, object),
                }
            }
            ExprKind::Assign(place, value) if let Some((part, object)) = self.find(place) => {
                self.expr(value);
                let Some(member) = object.member(context, part.offset, place.ty) else { return };
                let mut value = flat::take(value);
                if flat::is_action(&value) && value.ty != member.ty {
                    let result = flat::new_local(self.locals, context.types, "value".to_owned(), value.ty);
                    self.emit(result.clone(), value);
                    value = result.read();
                }
                *expr = member.place().assign(value.cast(member.ty));
            }
            _ => expr.walk_mut(self),
        }
    }
}

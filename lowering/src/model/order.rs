//! An order of a class's members that makes it smaller, and in which they can still be initialised.
//!
//! Members are built in the order of their declarations [class.base.init]. So one stays after those that its
//! initialisers mention, and those that run code when they are built or destroyed keep their order among themselves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glassc_frontend::layout::lay_out_class;
use glassc_frontend::name::Name;
use glassc_frontend::operator::Operator;
use glassc_frontend::program::{
    Class, ClassId, ClassProperties, Expr, ExprKind, FieldId, FunctionName, FunctionProperties, Node, Program,
    Subobject, VariableId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::BetterOrder;

/// Tries the fields by falling alignment, and by rising alignment, which can fill a base's tail padding.
pub(super) fn better(program: &Program, id: ClassId) -> Option<BetterOrder> {
    let class = &program[id];
    // Unnamed bit-fields and flexible arrays mean what they do by their position.
    let is_movable = |&field: &FieldId| program[field].name != Name::EMPTY && program.size_of(program[field].ty) > 0;
    let is_fixed = class.span.is_system() || class.closure.is_some() || is_compared_in_order(program, class);
    if class.fields.len() < 2 || is_fixed || !class.fields.iter().all(is_movable) {
        return None;
    }
    let precedence = Precedence::of(program, id);
    let measured = [1, -1].map(|direction| {
        let fields = precedence.sorted(|field| {
            let field = &program[field];
            let align = program.align_of(field.ty).max(field.requested_align.unwrap_or(1));
            (direction * align as i64, field.bit_width.is_none())
        });
        BetterOrder {
            fields: fields.iter().map(|&field| program.names.text(program[field].name).to_owned()).collect(),
            size: lay_out_class(program, &Class { fields, ..class.clone() }).size,
            unseen_constructor: precedence.unseen_constructor.clone(),
        }
    });
    measured.into_iter().min_by_key(|order| order.size).filter(|order| order.size < program.layout(id).size)
}

/// A defaulted `<=>` ranks the members by their order.
fn is_compared_in_order(program: &Program, class: &Class) -> bool {
    let mut comparisons = program.remarks.defaulted_comparisons.get(&class.ty).into_iter().flatten();
    comparisons.any(|&function| program[function].name == FunctionName::Operator(Operator::Spaceship))
}

/// Which members must stay before which, by their indices.
struct Precedence<'p> {
    program: &'p Program,
    class: ClassId,
    followers: Vec<Vec<usize>>,
    runs_code: Vec<bool>,
    /// No member moves past one whose initialiser hands out `this`.
    is_barrier: Vec<bool>,
    unseen_constructor: Option<String>,
}

/// The members whose initialisers have mentioned a variable so far.
#[derive(Default)]
struct Users {
    last_writer: Option<usize>,
    /// Since then.
    readers: Vec<usize>,
}

impl<'p> Precedence<'p> {
    fn of(program: &'p Program, id: ClassId) -> Self {
        let (class, count) = (&program[id], program[id].fields.len());
        let mut precedence = Self {
            program,
            class: id,
            followers: vec![Vec::new(); count],
            runs_code: class.fields.iter().map(|&field| has_code(program, field)).collect(),
            is_barrier: vec![false; count],
            unseen_constructor: None,
        };
        for (index, field) in class.fields.iter().enumerate() {
            match program.remarks.default_initializers.get(field) {
                Some(Some(value)) => precedence.read(index, value, &mut FxHashMap::default()),
                Some(None) => precedence.is_barrier[index] = true,
                None => {}
            }
        }
        precedence.read_constructors();
        let running: Vec<_> = (0..count).filter(|&index| precedence.runs_code[index]).collect();
        running.array_windows().for_each(|&[earlier, later]| precedence.keep(earlier, later));
        precedence
    }

    fn read_constructors(&mut self) {
        let (program, class) = (self.program, self.class);
        let templates = program.remarks.constructor_templates.get(&class).into_iter().flatten();
        if templates.clone().any(Option::is_none) {
            self.unseen_constructor = Some("a constructor template".to_owned());
        }
        for &id in program[class].methods.iter().chain(templates.flatten()) {
            let unwritten = FunctionProperties::DEFAULTED | FunctionProperties::DELETED;
            if program[id].name != FunctionName::Constructor || program[id].properties.intersects(unwritten) {
                continue;
            }
            let Some(body) = &program[id].body else {
                self.unseen_constructor = Some(program.function_text(id));
                continue;
            };
            let mut users = FxHashMap::default();
            for initializer in &body.initializers {
                if let Subobject::Field(path) = &initializer.target {
                    self.read(program[path[0]].index as usize, &initializer.value, &mut users);
                }
            }
        }
    }

    fn read(&mut self, member: usize, value: &Expr, users: &mut FxHashMap<VariableId, Users>) {
        let (mut selected, mut variables, mut has_effects) = (FxHashSet::default(), Vec::new(), false);
        value.walk(&mut |node| {
            let Node::Expr(expr) = node else { return };
            match &expr.kind {
                ExprKind::Field { object, field } if let Some(this) = own_this(object) => {
                    selected.insert(&raw const *this);
                    if self.program[*field].class == self.class {
                        self.keep(self.program[*field].index as usize, member);
                    }
                }
                ExprKind::This => self.is_barrier[member] |= !selected.contains(&(&raw const *expr)),
                &ExprKind::Variable(variable) => variables.push(variable),
                ExprKind::Call(_) | ExprKind::New(_) | ExprKind::Assign { .. } | ExprKind::Update { .. } => {
                    has_effects = true;
                }
                ExprKind::Construct(construct) => {
                    has_effects |= !self.program[construct.constructor].is(FunctionProperties::TRIVIAL);
                }
                _ => {}
            }
        });
        self.runs_code[member] |= has_effects;
        // Code may change a variable that another initialiser reads, as when it moves from a parameter.
        for variable in variables {
            let users = users.entry(variable).or_default();
            users.last_writer.into_iter().for_each(|writer| self.keep(writer, member));
            if has_effects {
                users.readers.drain(..).for_each(|reader| self.keep(reader, member));
                users.last_writer = Some(member);
            } else {
                users.readers.push(member);
            }
        }
    }

    /// Two members stay in the order that they have.
    fn keep(&mut self, one: usize, other: usize) {
        if one != other {
            self.followers[one.min(other)].push(one.max(other));
        }
    }

    /// At each step, the member that ranks highest of those that wait for no other.
    fn sorted<R: Ord>(&self, rank: impl Fn(FieldId) -> R) -> Vec<FieldId> {
        let fields = &self.program[self.class].fields;
        let mut waits_for = vec![0; fields.len()];
        self.followers.iter().flatten().for_each(|&follower| waits_for[follower] += 1);
        let stretches = self.is_barrier.iter().scan(0, |passed, &is_barrier| {
            *passed += 2 * usize::from(is_barrier);
            Some(*passed - usize::from(is_barrier))
        });
        let stretches: Vec<_> = stretches.collect();
        let entry = |index: usize| (Reverse(stretches[index]), rank(fields[index]), Reverse(index));
        let mut ready: BinaryHeap<_> = (0..fields.len()).filter(|&index| waits_for[index] == 0).map(entry).collect();
        let mut order = Vec::new();
        while let Some((_, _, Reverse(index))) = ready.pop() {
            order.push(fields[index]);
            for &follower in &self.followers[index] {
                waits_for[follower] -= 1;
                ready.extend((waits_for[follower] == 0).then(|| entry(follower)));
            }
        }
        order
    }
}

fn has_code(program: &Program, field: FieldId) -> bool {
    let idle = ClassProperties::TRIVIAL_DESTRUCTOR | ClassProperties::TRIVIAL_COPY;
    program.types.class(program.types.innermost_element(program[field].ty)).is_some_and(|it| !program[it].is(idle))
}

/// The `this` of `*this`.
fn own_this(object: &Expr) -> Option<&Expr> {
    let ExprKind::Dereference(pointer) = &object.unconverted().kind else { return None };
    Some(pointer.unconverted()).filter(|pointer| matches!(pointer.kind, ExprKind::This))
}

//! Arrays are built first to last and destroyed last to first, by loops.
//!
//! ```text
//! Cell cells[3];      size_t built = 0;
//!                     on exception { ...destroy the first `built` cells... }
//!                     for (; built < 3; ++built) Cell__ctor(&cells[built]);
//! ```

use glassc_frontend::program::{self as cpp, Bound, ExprKind as Kind, TypeKind};

use super::builder::{Action, Builder, Lifetime, Object};
use super::shorthand::{fold, int, intrinsic, size};
use crate::ir::{
    BinaryOp, Block, Expr, ExprKind, Intrinsic, Loop, Place, Reason, StmtKind, TypeId, Update, UpdateForm,
};

impl Builder<'_, '_> {
    pub fn array_length(&mut self, array: cpp::Type) -> Expr {
        match self.program.types.kind(array) {
            TypeKind::Array { bound: Bound::Fixed(length), .. } => size(length),
            TypeKind::Array { bound: Bound::Variable(length), .. } => self.variable(length).read(),
            _ => size(0),
        }
    }

    /// Initialises `count` elements from an array initialiser. `first` and `count` can be repeated.
    pub fn initialize_elements(&mut self, first: &Expr, count: Expr, element: cpp::Type, initializer: &cpp::Expr) {
        match &initializer.kind {
            Kind::Array { elements, filler } => {
                self.initialize_list(first, count, element, elements, filler.as_deref())
            }
            Kind::String(text) => {
                let unit = self.program.size_of(element);
                self.clear_elements(first, text.len() as u64 / unit, count, element);
                let literal = ExprKind::String(self.unit.string_literal(text, element));
                let arguments = vec![first.clone(), Expr::new(literal, first.ty), size(text.len() as u64)];
                self.run(intrinsic(Intrinsic::MemoryCopy, arguments, TypeId::VOID));
            }
            Kind::ArrayLoop { index, element: value } => {
                let (mark, built) = (self.top, self.count_built(first, element));
                self.variables.insert(*index, built.clone());
                self.fill(first, built, count, value);
                self.retire(mark);
            }
            Kind::Zero => {
                let zero = cpp::Expr::prvalue(Kind::Zero, element, initializer.span);
                self.initialize_list(first, count, element, &[], Some(&zero));
            }
            // A default constructor, which stands for each element.
            _ => self.initialize_list(first, count, element, &[], Some(initializer)),
        }
    }

    fn initialize_list(
        &mut self,
        first: &Expr,
        count: Expr,
        element: cpp::Type,
        listed: &[cpp::Expr],
        filler: Option<&cpp::Expr>,
    ) {
        let mark = self.top;
        let needs_undoing = self.program.destructor_of(element).is_some();
        let built = needs_undoing.then(|| self.count_built(first, element));
        for (index, value) in (0..).zip(listed) {
            let place = self.element(first.clone(), int(index));
            self.initialize(&Object::complete(place), value);
            if let Some(built) = &built {
                self.run(built.clone().assign(size(index + 1)));
            }
        }
        let done = listed.len() as u64;
        match filler.filter(|_| count.as_int() != Some(done.into())) {
            Some(filler) if self.is_all_zero_bits(filler) => self.clear_elements(first, done, count, element),
            Some(filler) if !self.leaves_uninitialized(filler) => {
                let built = built.unwrap_or_else(|| self.declare_as("index", size(done)));
                self.fill(first, built, count, filler);
            }
            _ => {}
        }
        self.retire(mark);
    }

    fn leaves_uninitialized(&self, initializer: &cpp::Expr) -> bool {
        match &initializer.kind {
            Kind::Construct(construct) => !construct.zeroes_first && self.does_nothing(construct),
            Kind::Array { elements, filler } => {
                elements.iter().chain(filler.as_deref()).all(|inner| self.leaves_uninitialized(inner))
            }
            _ => false,
        }
    }

    /// A counter of finished elements, which are destroyed if a later one throws.
    fn count_built(&mut self, first: &Expr, element: cpp::Type) -> Place {
        let built = self.declare_as("built", size(0));
        if self.program.destructor_of(element).is_some() {
            let action = Action::DestroyElements { first: first.clone(), count: built.clone().read(), element };
            self.push_cleanup(action, Lifetime::Construction, None);
        }
        built
    }

    /// The temporaries of one element's initialiser die before the next element is built [class.temporary].
    fn fill(&mut self, first: &Expr, index: Place, count: Expr, value: &cpp::Expr) {
        self.for_each_element(first, index, count, |builder, place| {
            builder.full_expression(|builder| builder.initialize(&Object::complete(place), value));
        });
    }

    fn clear_elements(&mut self, first: &Expr, from: u64, count: Expr, element: cpp::Type) {
        let (start, rest) = match from {
            0 => (first.clone(), count),
            _ => (first.clone().offset(size(from)), fold(count, BinaryOp::Subtract, from)),
        };
        self.clear_bytes(start, fold(rest, BinaryOp::Multiply, self.program.size_of(element)));
    }

    /// `for (; index < count; ++index)`
    pub fn for_each_element(&mut self, first: &Expr, index: Place, count: Expr, lower: impl FnOnce(&mut Self, Place)) {
        let element = self.element(first.clone(), index.clone().read());
        let body = self.block_of(|builder| lower(builder, element));
        let step = self.block_of(|builder| builder.step(index.clone(), BinaryOp::Add));
        self.repeat_while(index.read().binary(BinaryOp::Less, count), body, step);
    }

    pub fn destroy_elements(&mut self, first: Expr, count: Expr, element: cpp::Type) {
        let left = self.declare_as("left", count);
        let mark = self.top;
        // If one destructor throws, the others still run.
        self.push_cleanup(
            Action::DestroyElements { first: first.clone(), count: left.clone().read(), element },
            Lifetime::Unwinding,
            None,
        );
        let body = self.block_of(|builder| {
            builder.step(left.clone(), BinaryOp::Subtract);
            let place = builder.element(first, left.clone().read());
            builder.destroy(Object::complete(place), element);
        });
        self.top = mark;
        self.repeat_while(left.read().binary(BinaryOp::Greater, size(0)), body, Block::new());
    }

    fn step(&mut self, place: Place, op: BinaryOp) {
        let update = Update { place, op, value: size(1), operation_type: TypeId::SIZE, form: UpdateForm::Prefix };
        self.run(Expr::new(ExprKind::Update(Box::new(update)), TypeId::SIZE));
    }

    fn repeat_while(&mut self, condition: Expr, body: Block, step: Block) {
        self.because(Reason::EachElement);
        self.emit(StmtKind::Loop(Box::new(Loop { condition: Some(condition), test_first: true, body, step })));
    }
}

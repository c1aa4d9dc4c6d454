//! Cranelift has no inline assembly, so each `asm` statement becomes a routine for the system's assembler. It gets a
//! block with a slot for each operand:
//!
//! ```text
//! asm("addl %1, %0" : "+r"(x) : "r"(y));        movq 0(%rdi), %rax;  movq 16(%rdi), %rcx
//!                                               addl %ecx, %eax
//!                                               movq %rax, 0(%rdi)
//! ```

use glassc_frontend::program::{Assembly, Constraint, REGISTER_NAMES, register_number};

pub(crate) const SLOT_SIZE: u64 = 16;

const RDI: usize = 7;
/// With the return address and the block's, these keep the stack aligned.
const SAVED: [&str; 6] = ["rbp", "rbx", "r12", "r13", "r14", "r15"];
/// The order in which g++ hands them out.
const PREFERENCE: [usize; 15] = [0, 2, 1, 6, 7, 8, 9, 10, 11, 3, 12, 13, 14, 15, 5];

type Result<T> = std::result::Result<T, &'static str>;

pub(crate) fn routine_name(index: u32) -> String {
    format!("assembly.{index}")
}

pub(crate) fn routine(index: u32, assembly: &Assembly) -> Result<String> {
    let (name, registers) = (routine_name(index), allocate(assembly)?);
    let (mut loads, mut stores) = (Vec::new(), Vec::new());
    for (position, (operand, &register)) in assembly.operands.iter().zip(&registers).enumerate() {
        let slot = format!("{}(%rdi)", SLOT_SIZE * position as u64);
        let is_tied_to = assembly.operands.iter().any(|input| input.constraint == Constraint::Tied(position));
        let (load, store) = match &operand.constraint {
            Constraint::General(_) | Constraint::Memory => {
                let register = REGISTER_NAMES[register][0];
                let store = if register == "rdi" {
                    format!("popq {slot}\npushq %rdi")
                } else {
                    format!("movq %{register}, {slot}")
                };
                (format!("movq {slot}, %{register}"), store)
            }
            Constraint::Vector => (format!("movups {slot}, %xmm{register}"), format!("movups %xmm{register}, {slot}")),
            Constraint::Flag(condition) => (String::new(), format!("set{condition} {slot}")),
            Constraint::Immediate(_) | Constraint::Tied(_) => continue,
        };
        let is_memory = operand.constraint == Constraint::Memory;
        loads.extend(
            (operand.is_read || is_tied_to || is_memory)
                .then_some((register == RDI && operand.constraint != Constraint::Vector, load)),
        );
        stores.extend((operand.is_written && !is_memory).then_some(store));
    }
    // `%rdi` holds the block until the last load.
    loads.sort_by_key(|&(is_last, _)| is_last);
    let template = if assembly.is_extended { expand(index, assembly, &registers)? } else { assembly.template.clone() };
    let mut lines = vec![format!(".text\n.type {name}, @function\n{name}:")];
    lines.extend(SAVED.iter().chain(&["rdi"]).map(|register| format!("pushq %{register}")));
    lines.extend(loads.into_iter().map(|(_, load)| load));
    lines.extend([assembly.origin.clone(), template, "pushq %rdi\nmovq 8(%rsp), %rdi".to_owned()]);
    lines.extend(stores);
    lines.push("addq $16, %rsp".to_owned());
    lines.extend(SAVED.iter().rev().map(|register| format!("popq %{register}")));
    Ok(lines.join("\n") + &format!("\nret\n.size {name}, . - {name}\n"))
}

/// A register's number for each operand. One in memory has its address there.
fn allocate(assembly: &Assembly) -> Result<Vec<usize>> {
    let vector_number = |name: &String| name.trim_start_matches('%').strip_prefix("xmm")?.parse::<usize>().ok();
    let mut general: Vec<_> = assembly.clobbers.iter().filter_map(|name| register_number(name)).collect();
    let mut vectors: Vec<_> = assembly.clobbers.iter().filter_map(vector_number).collect();
    let choices = |position: usize| match assembly.operands[position].constraint {
        Constraint::General(registers) => registers,
        _ => u16::MAX,
    };
    let mut order: Vec<_> = (0..assembly.operands.len()).collect();
    order.sort_by_key(|&position| choices(position).count_ones());
    let mut registers = vec![0; order.len()];
    for position in order {
        let allowed = choices(position);
        let (taken, found) = match assembly.operands[position].constraint {
            // An input and an output may both ask for one register by name.
            Constraint::General(_) if allowed.is_power_of_two() => (&mut general, Some(allowed.ilog2() as usize)),
            Constraint::General(_) | Constraint::Memory => {
                let found =
                    PREFERENCE.into_iter().find(|number| allowed >> number & 1 == 1 && !general.contains(number));
                (&mut general, found)
            }
            Constraint::Vector => {
                let found = (0..16).find(|number| !vectors.contains(number));
                (&mut vectors, found)
            }
            Constraint::Immediate(_) | Constraint::Tied(_) | Constraint::Flag(_) => continue,
        };
        registers[position] = found.ok_or("an 'asm' statement needs more registers than there are")?;
        taken.push(registers[position]);
    }
    Ok(registers)
}

fn expand(index: u32, assembly: &Assembly, registers: &[usize]) -> Result<String> {
    let (mut text, mut rest) = (String::new(), assembly.template.as_str());
    while let Some(position) = rest.find(['%', '{', '|', '}']) {
        text += &rest[..position];
        let (mark, after) = rest[position..].split_at(1);
        rest = match (mark, after.chars().next()) {
            // Of `{AT&T|Intel}`, the first dialect counts.
            ("{" | "}", _) => after,
            ("|", _) => after.split_once('}').map_or(after, |(_, rest)| rest),
            (_, Some(escaped @ ('%' | '{' | '|' | '}'))) => {
                text.push(escaped);
                &after[1..]
            }
            (_, Some('=')) => {
                text += &index.to_string();
                &after[1..]
            }
            (_, first) => {
                let modifier = first.filter(char::is_ascii_alphabetic);
                let (operand, rest) = find_operand(assembly, &after[usize::from(modifier.is_some())..])
                    .ok_or("an 'asm' template names an operand that it does not have")?;
                text += &spell(assembly, registers, operand, modifier)
                    .ok_or("this modifier of an 'asm' operand is not supported")?;
                rest
            }
        };
    }
    Ok(text + rest)
}

/// The operand whose number or `[name]` a text starts with, and the rest of the text.
fn find_operand<'t>(assembly: &Assembly, text: &'t str) -> Option<(usize, &'t str)> {
    if let Some((name, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) {
        return Some((assembly.operands.iter().position(|operand| operand.name.as_deref() == Some(name))?, rest));
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok().filter(|&position| position < assembly.operands.len())?, rest))
}

fn spell(assembly: &Assembly, registers: &[usize], position: usize, modifier: Option<char>) -> Option<String> {
    let operand = &assembly.operands[position];
    let own_width = 3usize.checked_sub(operand.size.max(1).ilog2() as usize);
    let place = if let Constraint::Tied(output) = operand.constraint { output } else { position };
    let (register, names) = (registers[place], REGISTER_NAMES[registers[place]]);
    Some(match (&assembly.operands[place].constraint, modifier) {
        (_, Some('z')) => ["q", "l", "w", "b"][own_width?].to_owned(),
        (Constraint::Immediate(value), Some('c' | 'P' | 'p' | 'a')) => value.to_string(),
        (Constraint::Immediate(value), Some('n')) => value.wrapping_neg().to_string(),
        (Constraint::Immediate(value), _) => format!("${value}"),
        (Constraint::Memory, Some('H')) => format!("8(%{})", names[0]),
        (Constraint::Memory, _) | (Constraint::General(_), Some('a')) => format!("0(%{})", names[0]),
        (Constraint::General(_), Some('h')) => format!("%{}", ["ah", "ch", "dh", "bh"].get(register)?),
        (Constraint::General(_), Some(width)) => format!("%{}", names["qkwb".find(width)?]),
        (Constraint::General(_), None) => format!("%{}", names[own_width?]),
        (Constraint::Vector, None | Some('x')) => format!("%xmm{register}"),
        (Constraint::Vector | Constraint::Tied(_) | Constraint::Flag(_), _) => return None,
    })
}

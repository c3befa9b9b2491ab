//! The judge beside a program's own panic hook. The hook is the whole process's, so this is the only test here.

use std::sync::Mutex;
use std::{panic, thread};

use life_core::{Board, assert_is_life};

static HEARD: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn set_listening_hook() {
    panic::set_hook(Box::new(|panic| HEARD.lock().unwrap().push(panic.payload_as_str().unwrap().into())));
}

/// What the program's hook hears while a function is judged that panics on every large board.
fn heard_while_judging() -> Vec<String> {
    let mut bystander = Some(|| panic!("another thread"));
    let step = move |board: &mut Board| {
        if let Some(bystander) = bystander.take() {
            _ = thread::spawn(bystander).join();
        }
        assert!(board.width() < 20, "too wide");
        board.step();
    };
    _ = panic::catch_unwind(move || assert_is_life(step));
    _ = panic::catch_unwind(|| panic!("afterwards"));
    HEARD.lock().unwrap().drain(..).collect()
}

#[test]
fn the_programs_hook_hears_every_panic_but_those_of_the_step() {
    let usual = panic::take_hook();
    set_listening_hook();
    let at_first = heard_while_judging();
    set_listening_hook();
    let once_replaced = heard_while_judging();
    let _set_aside = panic::take_hook();
    set_listening_hook();
    let mut once_set_aside = heard_while_judging();
    panic::set_hook(usual);

    // Only a panic that it misses can tell the judge that its wrapper was set aside.
    assert_eq!(once_set_aside.remove(1), "too wide");
    for heard in [at_first, once_replaced, once_set_aside] {
        let [before, verdict, after] = heard.try_into().unwrap();
        assert_eq!([before, after], ["another thread", "afterwards"]);
        assert!(verdict.contains(&format!("1 row and 20 columns\nit panicked at {}:", file!())), "{verdict}");
    }
}

//! Saving never destroys what was read, and replaces a file with care.

use crate::shell::Shell;

const HISTORY: &str = r"x = 4, y = 1, rule = LifeHistory\nABCD!";

#[test]
fn the_file_that_was_read_is_not_replaced_by_less() {
    for (name, content, options, lost) in [
        ("a.rle", HISTORY, "", "the states other than alive and dead"),
        ("a.lif", r"#Life 1.05\n#D notes\n#R 23/36\n***", "", "the rule B36/S23 and the comments"),
        ("a.rle", r"x = 9, y = 1, rule = Life:P4,4\n9o!", "", "5 live cells outside the file's own grid"),
        ("a.rle", r"#O Ren\351e\no!", "", "characters that are not printable UTF-8"),
        ("a.rle", "3o!", "--to json", "the infinite plane"),
        ("a.rle", "3o!", "--to png", "the pattern itself, which cannot be read back from that format"),
    ] {
        let shell = Shell::new();
        let before = shell.output(&format!("printf '{content}' > {name}; cksum {name}"));
        let refusal =
            format!("error: replacing {name}, which was read, would lose {lost}; write to another file\n");
        assert_eq!(shell.run(&format!("life run {name} -g 1e18 -o {name} {options}")), (1, refusal));
        assert_eq!(shell.output(&format!("cksum {name}")), before);
    }
}

#[test]
fn it_is_known_by_any_name() {
    let shell = Shell::new();
    shell.output(&format!("printf '{HISTORY}' > a.rle; ln a.rle hard.rle; ln -s a.rle soft.rle"));
    for call in [
        "a.rle -o ./a.rle",
        "a.rle -o hard.rle",
        "soft.rle -o a.rle",
        "a.rle -o soft.rle",
        "- -o a.rle < a.rle",
    ] {
        assert!(shell.run(&format!("life convert {call}")).1.contains("would lose"), "{call}");
    }
    let note = "note: reading a.rle left out the states other than alive and dead\n";
    assert_eq!(shell.output("life convert a.rle -o other.rle"), note);
}

#[test]
fn a_file_that_loses_nothing_is_replaced_in_silence() {
    let shell = Shell::new();
    shell.output(r"echo '[[0,0,0],[1,1,1],[0,0,0]]' > a.json; printf '!Name: a\n...\nOOO' > a.cells");
    assert_eq!(shell.output("life run a.json -o a.json; cat a.json"), "[[0,1,0],[0,1,0],[0,1,0]]\n");
    assert_eq!(shell.output("life run a.cells -o a.cells; cat a.cells"), "!Name: a\nO\nO\nO\n");
}

#[test]
fn a_link_and_a_file_s_permissions_survive() {
    let shell = Shell::new();
    shell.output("mkdir d; touch d/real; chmod 640 d/real; ln -s real d/link.cells; life convert block -o d/link.cells");
    assert!(shell.path("d/link.cells").is_symlink());
    assert!(shell.output("ls -l d/real").starts_with("-rw-r-----"));
    assert!(shell.output("cat d/real").ends_with("OO\nOO\n"));
}

#[test]
fn a_path_that_leads_to_a_stream_is_appended_to() {
    let shell = Shell::new();
    shell.output("echo first > log; ln -s /dev/stdout link; ln -s /dev/fd folder");
    shell.output(
        "life convert block --to cells -o link >> log; life convert blinker --to cells -o folder/3 3>> log",
    );
    assert_eq!(shell.output("cat log"), "first\n!Name: block\nOO\nOO\n!Name: blinker\nOOO\n");
}

#[test]
fn the_longest_name_can_be_written() {
    let (shell, name) = (Shell::new(), format!("{}.rle", "n".repeat(251)));
    shell.output(&format!(
        "life convert block -o {name}; life run --soup 99x99 -r B2/S:T99 -g 2000 --save-every 1e-9 -o {name}"
    ));
    assert_eq!(shell.files(), [name]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_printed_command_spells_any_name() {
    let said = Shell::new().output(
        r#"life run --soup 99x99 -r B2/S:T99 -g 2000 --save-every 1e-9 -o "$(printf 'a\377\033.rle')""#,
    );
    assert!(said.contains(r"-o $'a\xff\x1b.rle'") && !said.contains('\x1b'), "{said}");
}

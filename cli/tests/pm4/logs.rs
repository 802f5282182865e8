//! `pm4 hang` on simulated kernel logs and pasted registers.

use serde_json::{Value, json};

use crate::common::{gpuspec, sample_bytes};

fn verdict(text: &str, more: &[&str]) -> Value {
    gpuspec(&[&["pm4", "hang", "-", "--json"], more].concat(), text).exits(0).lines()[0]["verdict"].clone()
}

/// The first fault, as `address vmid client is_write`.
fn fault(text: &str) -> String {
    let fault = &verdict(text, &[])["faults"][0];
    format!("{} {} {} {}", fault["address"], fault["vmid"], fault["client"], fault["is_write"]).replace('"', "")
}

#[test]
fn each_kernels_wording_of_a_timeout_is_read() {
    for log in [
        "[drm:amdgpu_job_timedout [amdgpu]] *ERROR* ring gfx timeout, signaled seq=5, emitted seq=7\n\
         [drm:amdgpu_job_timedout [amdgpu]] *ERROR* Process information: process Web Content pid 12 thread cs0 pid 13",
        "kvě 25 19:29:48 pc kernel: amdgpu 0000:01:00.0: [drm] AMDGPU device coredump file has been created\n\
         kvě 25 19:29:48 pc kernel: amdgpu 0000:01:00.0: ring gfx timeout, signaled seq=5, emitted seq=7\r\n\
         kvě 25 19:29:48 pc kernel: amdgpu 0000:01:00.0:  Process Web Content pid 12 thread cs0 pid 13\n\
         kvě 25 19:29:49 pc kernel: amdgpu 0000:01:00.0: ring sdma0 timeout, signaled seq=1, emitted seq=2",
        "ring gfx timeout, last signaled seq=5, last emitted seq=7\nProcess information: process Web Content pid 12 thread cs0 pid 13",
    ] {
        let verdict = verdict(log, &[]);
        assert_eq!(verdict["timeout"], json!({"ring": "gfx", "signaled": 5, "emitted": 7, "soft_recovered": false}));
        assert_eq!(verdict["process"], json!({"name": "Web Content", "pid": 12, "thread": "cs0"}));
    }
}

#[test]
fn each_generations_wording_of_a_fault_is_read() {
    let gfx8 = "amdgpu: VM fault (0x0c, vmid 3, pasid 32770) at page 1048577, write from 'TC4' (0x54433400) (72)";
    assert_eq!(fault(gfx8), "0x100001000 3 TC4 true");
    let gfx9 = "[gfxhub0] retry page fault (src_id:0 ring:0 vmid:5 pasid:9, for process a pid 1 thread b pid 2)\n\
                  in page starting at address 0x0000800100007000 from IH client 0x1b (UTCL2)\n\
                VM_L2_PROTECTION_FAULT_STATUS:0x00541051\n\t Faulty UTCL2 client ID: TCP (0x8)\n\t RW: 0x1";
    assert_eq!(fault(gfx9), "0x800100007000 5 TCP true");
    assert_eq!(fault("GCVM_L2_PROTECTION_FAULT_STATUS:0x00301430"), "null 3 SQC_DATA false");
    let burst = "GCVM_L2_PROTECTION_FAULT_STATUS:0x00701031\n[gfxhub] page fault (src_id:0 ring:24 vmid:7 pasid:1)\n\
                 in page starting at address 0x5000 from client 10\n\
                 GCVM_L2_PROTECTION_FAULT_STATUS:0x00000000\nFaulty UTCL2 client ID: CB/DB (0x0)\nRW: 0x0";
    assert_eq!(fault(burst), "0x5000 7 null null");
    // The multimedia hub has other clients, and client 2 is not the same on every generation.
    assert_eq!(fault("MMVM_L2_PROTECTION_FAULT_STATUS:0x00301430"), "null 3 null false");
    assert_eq!(fault("GCVM_L2_PROTECTION_FAULT_STATUS:0x00300430"), "null 3 null false");
}

#[test]
fn the_fault_of_the_process_that_timed_out_comes_first() {
    let fault = |name, page| {
        format!(
            "[gfxhub] page fault (src_id:0 ring:24 vmid:3 pasid:1)\n in process {name} pid 1 thread t pid 1\n  in page starting at address {page} from client 10\n"
        )
    };
    let log = fault("other", "0x1000") + &fault("game", "0x2000") + &fault("game", "0x2000");
    let timeout = "ring gfx_0.0.0 timeout, but soft recovered\nProcess game pid 1 thread t pid 1";
    let faults = &verdict(&(log + timeout), &[])["faults"];
    let pages = faults.as_array().unwrap().iter().map(|fault| format!("{} {}", fault["address"], fault["matches_job"]));
    assert_eq!(Vec::from_iter(pages), ["\"0x2000\" true", "\"0x1000\" false"]);
}

#[test]
fn registers_are_read_in_every_spelling() {
    let registers = [("GRBM_STATUS", 0x8040_3008_u32), ("CP_IB1_BASE_LO", 0x2000), ("CP_IB1_BASE_HI", 0x8001)];
    let spellings = [
        "mmNAME \t 0xVALUE",
        "gfx1030.mmNAME => 0xVALUE",
        "navi21.gfx1030.regNAME == 0xVALUE",
        "NAME=0xVALUE",
        "NAME VALUE",
    ];
    for spelling in spellings {
        let row = |(name, value): (&str, u32)| {
            spelling.replace("NAME", name).replace("VALUE", &format!("{value:08X}")) + "\n"
        };
        let verdict = verdict(&registers.map(row).concat(), &["--gen", "gfx103"]);
        assert_eq!(
            verdict["busy"],
            json!([{"register": "GRBM_STATUS", "flags": ["spi_busy", "gui_active"]}]),
            "{spelling}"
        );
        assert_eq!(verdict["buffer"]["address"], "0x800100002000");
    }
}

#[test]
fn with_no_generation_only_the_fields_that_all_share_are_shown() {
    // Bit 27 means nothing on gfx9.
    let flags = |more: &[&str]| verdict("GRBM_STATUS 0x88000000", more)["busy"][0]["flags"].clone();
    assert_eq!((flags(&[]), flags(&["--gen", "gfx11"])), (json!(["gui_active"]), json!(["any_active", "gui_active"])));
}

#[test]
fn an_excerpt_of_a_coredump_goes_by_its_driver_and_its_pipe() {
    let excerpt = |ring| {
        let rows = "regGRBM_STATUS 0x88000000\nregCP_IB1_BASE_LO 0x2000\nregCP_IB1_BASE_HI 0x8001";
        verdict(&format!("IP Type: 0 Ring Name: {ring}\nIP Dump\nIP: gfx_v11_0\n{rows}"), &[])
    };
    assert_eq!(excerpt("gfx_0.0.0")["busy"][0]["flags"], json!(["any_active", "gui_active"]));
    assert_eq!(excerpt("gfx_0.0.0")["buffer"]["address"], "0x800100002000");
    assert_eq!(excerpt("gfx_0.1.0")["buffer"], Value::Null);
}

#[test]
fn text_that_tells_of_no_hang_is_not_answered() {
    let run =
        gpuspec(&["pm4", "hang", "-", "--gen", "gfx11"], "amdgpu: ring gfx_0.0.0 uses VM inv eng 0 on hub 0").exits(1);
    assert!(run.stderr.contains("no words"), "{}", run.stderr);
}

#[test]
fn a_log_from_a_web_page_keeps_its_fault_address() {
    let log = String::from_utf8(sample_bytes("pm4/hangs/dmesg-fault.txt")).unwrap().replace(' ', "\u{a0}");
    let run = gpuspec(&["pm4", "hang", "-"], log).exits(0);
    assert!(run.text().contains("read at page 0x800100007000"), "{}", run.text());
}

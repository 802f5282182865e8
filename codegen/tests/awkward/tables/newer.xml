<?xml version="1.0"?>
<!-- Positions as newer versions of Mesa write them. -->
<genxml name="TOY" gen="12">
  <import name="gen9.xml">
    <exclude name="MI_TOY_STORE"/>
  </import>
  <remark/>
  <instruction name="TOY_STATE" bias="2" length="2" engine="render|compute">
    <field name="DWord Length" dword="0" bits="7:0" type="uint" default="0"/>
    <field name="Opcode" dword="0" bits="28:16" type="uint" default="0x18f0"/>
    <field name="Command Type" dword="0" bits="31:29" type="uint" default="3"/>
    <group count="2" dword="1" size="16">
      <field name="Lane" dword="0" bits="15:0" type="uint"/>
    </group>
  </instruction>
  <instruction name="TOY_BARRIER" bias="2" length="2">
    <field name="DWord Length" dword="0" bits="7:0" type="uint" default="0"/>
    <field name="Opcode" dword="0" bits="28:26" type="uint" default="3"/>
    <field name="Command Type" dword="0" bits="31:29" type="uint" default="5"/>
    <field name="Stage" dword="1" bits="31:0" type="uint"/>
  </instruction>
  <instruction name="TOY_NOT_A_DRAW" bias="2" length="2" engine="render">
    <field name="DWord Length" dword="0" bits="7:0" type="uint" default="0"/>
    <field name="Opcode" dword="0" bits="28:16" type="uint" default="0x1b00"/>
    <field name="Command Type" dword="0" bits="31:29" type="uint" default="3"/>
  </instruction>
</genxml>

<?xml version="1.0"?>
<!-- Made-up commands, with each of the things that an importer can get wrong. -->
<genxml name="TOY" gen="9">
  <enum name="Toy Mode">
    <value name="Plain" value="0"/>
    <value name="2D fast" value="1"/>
    <value name="Wide" value="7"/>
  </enum>
  <struct name="TOY_PAIR" length="1">
    <field name="X" start="0" end="7" type="uint"/>
    <field name="Y" start="8" end="15" type="uint"/>
  </struct>
  <instruction name="TOY_STATE" bias="2" length="6" engine="render">
    <field name="DWord Length" start="0" end="7" type="uint" default="4"/>
    <field name="Mode" start="8" end="9" type="Toy Mode"/>
    <field start="15" end="15" type="mbo"/>
    <field name="Opcode" start="16" end="28" type="uint" default="0x18f0"/>
    <field name="Command Type" start="29" end="31" type="uint" default="3"/>
    <field name="Width" start="32" end="43" type="u4.8"/>
    <field name="Bias" start="44" end="47" type="int"/>
    <field name="Size" start="64" end="65" type="uint">
      <value name="4" value="2"/>
      <value name="TOO_BIG" value="4"/>
    </field>
    <field name="Low (bits)" start="64" end="71" type="uint"/>
    <field name="Surface Address" start="76" end="111" type="address"/>
    <field name="Scale" start="128" end="159" type="float"/>
    <group count="2" start="160" size="16">
      <field name="Pair" start="0" end="15" type="TOY_PAIR"/>
    </group>
  </instruction>
  <instruction name="TOY_TABLE" bias="2">
    <field name="DWord Length" start="0" end="8" type="uint"/>
    <field name="Opcode" start="16" end="28" type="uint" default="0x18f1"/>
    <field name="Command Type" start="29" end="31" type="uint" default="3"/>
    <group count="2" start="32" size="8">
      <group count="2" start="0" size="4">
        <field name="Cell" start="0" end="3" type="uint"/>
      </group>
    </group>
    <field name="Spare" start="48" end="63" type="uint"/>
    <group count="0" start="64" size="32">
      <field name="Last" start="0" end="0" type="bool"/>
      <field name="Offset" start="2" end="22" type="offset"/>
    </group>
  </instruction>
  <instruction name="MI_TOY_STORE" bias="2" length="2">
    <field name="DWord Length" start="0" end="5" type="uint" default="0"/>
    <field name="MI Command Opcode" start="23" end="28" type="uint" default="63"/>
    <field name="Command Type" start="29" end="31" type="uint" default="0"/>
    <field name="Data" start="32" end="95" type="uint"/>
  </instruction>
  <instruction name="MI_TOY_TAG" bias="1" length="1">
    <field name="Tag" start="0" end="7" type="uint"/>
    <field name="MI Command Opcode" start="23" end="28" type="uint" default="62"/>
    <field name="Command Type" start="29" end="31" type="uint" default="0"/>
  </instruction>
  <register name="TOY_MODE" length="1" num="0x7008">
    <field name="Mode" start="0" end="2" type="Toy Mode"/>
  </register>
</genxml>

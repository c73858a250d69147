<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="84" columns="12">
 <image source="terrain.png" width="192" height="112"/>
 <tile id="0">
  <properties>
   <property name="Rotate" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="Rotate" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="Rotate" type="int" value="4"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="Rotate" type="int" value="6"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="Rotate" type="int" value="8"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="Rotate" type="int" value="10"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="Rotate" type="int" value="12"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="Rotate" type="int" value="14"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="Rotate" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="Rotate" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="Rotate" type="int" value="5"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="Rotate" type="int" value="7"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="Rotate" type="int" value="9"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="Rotate" type="int" value="11"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="Rotate" type="int" value="13"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="Rotate" type="int" value="15"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="Rotate" type="int" value="20"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="Rotate" type="int" value="22"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="Rotate" type="int" value="21"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="Rotate" type="int" value="23"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="Rotate" type="int" value="26"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="Rotate" type="int" value="28"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="Rotate" type="int" value="27"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="Rotate" type="int" value="29"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="Rotate" type="int" value="31"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="Rotate" type="int" value="32"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="Rotate" type="int" value="34"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="Rotate" type="int" value="35"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="Rotate" type="int" value="36"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="Rotate" type="int" value="37"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="Rotate" type="int" value="40"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="Rotate" type="int" value="42"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="Rotate" type="int" value="43"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="Rotate" type="int" value="45"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="Rotate" type="int" value="16"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="Rotate" type="int" value="17"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="Rotate" type="int" value="18"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="Rotate" type="int" value="19"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="Rotate" type="int" value="24"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="Rotate" type="int" value="25"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="Rotate" type="int" value="30"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="Rotate" type="int" value="33"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="Rotate" type="int" value="38"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="Rotate" type="int" value="39"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="Rotate" type="int" value="41"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="Rotate" type="int" value="44"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="Rotate" type="int" value="46"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="coast" type="mixed" tile="-1">
   <wangcolor name="land" color="#70a854" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="16" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="18" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="19" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="22" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="23" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>

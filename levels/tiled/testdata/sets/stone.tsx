<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="../art/stone.png" width="30" height="20"/>
 <tile id="1" type="hazard">
  <properties>
   <property name="damage" type="int" value="5"/>
   <property name="kind" value="spikes"/>
  </properties>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="5" duration="250"/>
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>gainsay</role-hint>
      <implementation>dev.gainsay.project.internal.maven.MavenProbe</implementation>
      <requirements>
        <requirement>
          <role>org.apache.maven.project.ProjectDependenciesResolver</role>
          <field-name>resolver</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>

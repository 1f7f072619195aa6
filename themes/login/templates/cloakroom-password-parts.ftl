<#-- In keycloak.v2 a wrapper takes an input's class. In the older theme the input does. -->
<#assign wrapsInputs = properties.kcInputGroupItemClass??>
<#assign formClass = wrapsInputs?then(properties.kcFormClass!, "")>
<#assign buttonClass = "${properties.kcButtonClass!} ${properties.kcButtonBlockClass!} ${properties.kcButtonLargeClass!}">

<#macro group id label>
  <div class="${properties.kcFormGroupClass!}">
    <div class="${properties.kcFormGroupLabelClass!}">
      <label for="${id}" class="${properties.kcLabelClass!}"><span class="${properties.kcFormLabelTextClass!}">${label}</span></label>
    </div>
    <#nested>
  </div>
</#macro>

<#macro input focused attributes...>
  <#if wrapsInputs><span class="${properties.kcInputClass!}"></#if>
  <input <#list attributes as name, value>${name}="${value}" </#list><#if !wrapsInputs>class="${properties.kcInputClass!}"</#if><#if focused> autofocus</#if>>
  <#if wrapsInputs></span></#if>
</#macro>

<#-- It has no name, so that no browser can submit it. -->
<#macro password id label autocomplete focused=false>
  <@group id=id label=label>
    <div class="${properties.kcInputGroup!}" dir="ltr">
      <#if wrapsInputs><div class="${properties.kcInputGroupItemClass} ${properties.kcFill!}"></#if>
      <@input focused=focused id=id type="password" autocomplete=autocomplete spellcheck="false" aria\-describedby="cloakroom-error"/>
      <#if wrapsInputs></div><div class="${properties.kcInputGroupItemClass}"></#if>
      <button type="button" class="${properties.kcFormPasswordVisibilityButtonClass!}" data-password-toggle aria-controls="${id}"
              aria-label="${msg('showPassword')}" data-label-show="${msg('showPassword')}" data-label-hide="${msg('hidePassword')}"
              data-icon-show="${properties.kcFormPasswordVisibilityIconShow!}" data-icon-hide="${properties.kcFormPasswordVisibilityIconHide!}">
        <i class="${properties.kcFormPasswordVisibilityIconShow!}" aria-hidden="true"></i>
      </button>
      <#if wrapsInputs></div></#if>
    </div>
    <#nested>
  </@group>
</#macro>

<#macro error text="">
  <div class="${properties.kcFormHelperTextClass!}">
    <div class="${properties.kcInputHelperTextClass!}">
      <div class="${properties.kcInputHelperTextItemClass!} ${properties.kcError!}">
        <span id="cloakroom-error" class="${properties.kcInputErrorMessageClass!}" role="alert">${text}</span>
      </div>
    </div>
  </div>
</#macro>

<#macro checkbox name label checked=false>
  <div class="${properties.kcCheckboxClass!properties.kcCheckClass!}">
    <input type="checkbox" id="${name}" name="${name}" class="${properties.kcCheckboxInputClass!properties.kcCheckInputClass!}"<#if checked> checked</#if>>
    <label for="${name}" class="${properties.kcCheckboxLabelClass!properties.kcCheckLabelClass!}">${label}</label>
  </div>
</#macro>

<#-- The script enables it. -->
<#macro submit label>
  <button id="cloakroom-submit" type="submit" class="${buttonClass} ${properties.kcButtonPrimaryClass!}" disabled>${label}</button>
</#macro>

<#macro page>
  <div id="cloakroom-page">
    <#include "cloakroom-password-files.ftl">
    <noscript><p class="cloakroom-note">${msg("cloakroomPasswordNoScript")}</p></noscript>
    <#nested>
  </div>
  <script type="module" src="${url.resourcesPath}/js/passwordVisibility.js"></script>
</#macro>

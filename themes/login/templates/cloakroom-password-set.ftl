<#import "template.ftl" as layout>
<#import "cloakroom-password-parts.ftl" as parts>
<@layout.registrationLayout; section>
  <#if section = "header">
    <span id="cloakroom-title">${msg("cloakroomPasswordSetTitle")}</span>
  <#elseif section = "form">
    <@parts.page>
      <p class="cloakroom-note">${msg("cloakroomPasswordSetHelp")}<#if deletesHash> ${msg("cloakroomPasswordReplacesHash")}</#if></p>
      <form id="cloakroom-password" class="${parts.formClass}" action="${url.loginAction}" method="post" novalidate
            data-page="enrolment" data-settings="${settings}" data-failed="${msg('cloakroomPasswordFailed')}"
            data-change-title="${msg('cloakroomPasswordChangeTitle')}" data-no-password="${msg('missingPasswordMessage')}"
            data-mismatch="${msg('notMatchPasswordMessage')}" data-no-storage="${msg('cloakroomPasswordNoStorage')}"
            data-bad-policy="${msg('cloakroomPasswordBadPolicy')}">
        <#-- For password managers. -->
        <input type="text" value="${username}" autocomplete="username" readonly hidden>
        <@parts.password id="password-new" label=msg("passwordNew") autocomplete="new-password" focused=true/>
        <@parts.password id="password-confirm" label=msg("passwordConfirm") autocomplete="new-password">
          <@parts.error/>
        </@parts.password>
        <@parts.group id="cloakroom-label" label=msg("cloakroomPasswordLabel")>
          <@parts.input focused=false id="cloakroom-label" name="label" type="text" value=label maxlength="64" autocomplete="off"/>
        </@parts.group>
        <div class="${properties.kcFormGroupClass!}">
          <div id="cloakroom-others" hidden><@parts.checkbox name="remove-others" label=msg("cloakroomPasswordRemoveOthers")/></div>
          <@parts.checkbox name="logout-sessions" label=msg("logoutOtherSessions")/>
        </div>
        <div class="${properties.kcFormGroupClass!}"><@parts.submit label=msg("cloakroomPasswordSave")/></div>
      </form>
      <#if canBeDeclined || isAppInitiatedAction??>
        <form action="${url.loginAction}" method="post">
          <button id="cloakroom-decline" type="submit" name="cancel-aia" value="true"
                  class="${parts.buttonClass} ${properties.kcButtonSecondaryClass!properties.kcButtonDefaultClass!}">${msg(canBeDeclined?then("cloakroomPasswordDecline", "doCancel"))}</button>
        </form>
      </#if>
    </@parts.page>
  </#if>
</@layout.registrationLayout>
